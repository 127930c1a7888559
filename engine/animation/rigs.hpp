// Keeps the rigs that a scene's animators name, and turns an animator into a pose at any time.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>

#include "animation/animator.hpp"
#include "animation/bone_map.hpp"

namespace sprawl {

/// What an animator's names stand for. Valid until the rigs are reloaded.
struct Repertoire {
  const Rig* rig = nullptr;     ///< Null if it cannot be read.
  const Rig* source = nullptr;  ///< Whose clips are played.
  const BoneMap* map = nullptr;
  const Clip* clip = nullptr;
  const Clip* blend_clip = nullptr;
  const Clip* old_clip = nullptr;
  const Clip* old_blend_clip = nullptr;
};

/// A resource. What cannot be found is reported once, and stays at rest.
class Rigs {
 public:
  explicit Rigs(const ArtSource* art) : art_(art) {}

  /// The first use of a rig reads it.
  [[nodiscard]] Repertoire repertoire(const Animator& animator);
  /// Reads it ahead of need. Any thread may call this, at any time but during `reload`.
  void prepare(const std::string& name) { std::ignore = rig(name); }
  /// Forgets all that was read.
  void reload(const ArtSource* art);
  void warn_once(const std::string& message);

 private:
  [[nodiscard]] const Rig* rig(const std::string& name);
  [[nodiscard]] const BoneMap* bone_map(const Animator& animator, const Rig& ours,
                                        const Rig& theirs);

  const ArtSource* art_;
  std::mutex mutex_;  ///< For `rigs_`, whose entries never change.
  std::map<std::string, std::optional<Rig>> rigs_;
  std::map<std::tuple<const Rig*, const Rig*, std::string>, std::optional<BoneMap>> maps_;
  std::set<std::string> warnings_;
};

/// For how long it has run on from its fields' values, when the scene has done `ticks`.
[[nodiscard]] double seconds_run(const Animator& animator, double ticks);

/// Wraps or clamps a time to the clip, which may be null.
[[nodiscard]] float time_within(const Clip* clip, double seconds, bool loop);

/// Whether its pose will stay as it is at `ticks`.
[[nodiscard]] bool is_still(const Animator& animator, const Repertoire& repertoire, double ticks);

/// Works out poses, and reuses its memory. Each thread needs its own.
class Poser {
 public:
  /// Valid until the next call. The repertoire must have a rig.
  const RigPose& pose(const Animator& animator, const Repertoire& repertoire, double ticks);

 private:
  RigPose main_;
  RigPose old_;
  RigPose spare_;
};

}  // namespace sprawl
