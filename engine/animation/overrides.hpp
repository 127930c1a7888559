// Components that take over part of a humanoid's pose from its animator, which they lie beside.
#pragma once

#include <array>
#include <optional>

#include "animation/rigs.hpp"

namespace sprawl {

/// The parts of a humanoid that a ragdoll moves, and where they rest, in the rig's space.
struct Figure {
  enum Part : std::uint8_t {
    hips,
    trunk,
    head,
    left_arm,
    left_forearm,
    right_arm,
    right_forearm,
    left_thigh,
    left_shin,
    right_thigh,
    right_shin,
    part_count
  };

  std::array<std::int32_t, part_count> joints{};
  std::array<Vec3, part_count> starts{};
  std::array<Vec3, part_count> ends{};
  std::array<Quat, part_count> rests{};
  Vec3 right{1.0F, 0.0F, 0.0F};

  /// None unless the rig has a trunk, a head, and two joints in each of four limbs.
  [[nodiscard]] static std::optional<Figure> of(const Rig& rig);
};

/// A second clip, from the waist up. Change it through `Scene::edit`.
struct UpperBody {
  std::string clip;
  bool loop = true;
  std::uint64_t since = 1;  ///< As an animator's.
  float share = 1.0F;       ///< From 0 to 1.
  float pitch = 0.0F;       ///< Radians by which the trunk and the arms are raised.
  float twist = 0.0F;       ///< Radians by which the legs are turned to the left beneath it.
};

/// Holds the parts of the `Figure` where a ragdoll has them. Change it through `Scene::edit`.
struct HeldPose {
  std::vector<float> turns;  ///< From rest, in the entity's space: x, y, z and w for each part.
  Vec3 hips{};
  float share = 1.0F;  ///< From 0 to 1.

  // Those of the tick before, which frames blend from. Empty if it is still.
  std::vector<float> old_turns;
  Vec3 old_hips{};

  [[nodiscard]] Quat turn(std::size_t part, float fraction = 1.0F) const;
  void set_turn(std::size_t part, const Quat& turn);
};

/// An entity's overrides, valid until the scene changes.
class Overrides {
 public:
  Overrides() = default;
  Overrides(Scene& scene, Entity entity, const Repertoire& repertoire);

  [[nodiscard]] bool empty() const { return figure_ == nullptr; }
  [[nodiscard]] bool is_still() const;
  /// Any thread may call this. `fraction` is how far `ticks` is into the latest tick.
  void apply(RigPose& pose, double ticks, float fraction) const;

 private:
  void apply_upper_body(RigPose& pose, double ticks) const;
  void apply_held_pose(RigPose& pose, float fraction) const;

  const Figure* figure_ = nullptr;
  const UpperBody* upper_ = nullptr;
  const HeldPose* held_ = nullptr;
  Repertoire repertoire_;  ///< With the upper body's clip.
};

/// Null unless the repertoire's rig makes one. Valid until the rigs are reloaded.
[[nodiscard]] const Figure* figure_of(Scene& scene, const Repertoire& repertoire);

/// An entity's pose after `ticks`, with its overrides. Its repertoire must have a rig.
[[nodiscard]] RigPose pose_at(Scene& scene, Entity entity, double ticks);

// `add_animation` and `reload_rigs` call these.

void add_overrides(Scene& scene);
void forget_figures(Scene& scene);

}  // namespace sprawl
