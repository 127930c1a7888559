// Lets one rig take the poses of another, whose joints have other names, axes and lengths, and
// which may rest in another stance and face another way.
#pragma once

#include <string_view>
#include <vector>

#include "animation/sampling.hpp"

namespace sprawl {

class BoneMap {
 public:
  /// Pairs joints of the same name, then the parts of a humanoid, then those in `pairs`, which is
  /// "ours=theirs, ...". Nothing after the sign leaves a joint unpaired. Both rigs must outlive it.
  [[nodiscard]] static Result<BoneMap> between(const Rig& ours, const Rig& theirs,
                                               std::string_view pairs = {});

  /// Their joint that ours follows, or -1.
  [[nodiscard]] std::int32_t leader(std::size_t joint) const { return leaders_[joint]; }

  /// Limbs point as theirs do and keep their own lengths. Only the hips move, in proportion.
  void transfer(const RigPose& theirs, RigPose& ours) const;

 private:
  struct Stance;

  void calibrate(const Stance& ours, const Stance& theirs);

  const Rig* ours_ = nullptr;
  const Rig* theirs_ = nullptr;
  std::vector<std::int32_t> leaders_;
  std::vector<Quat> corrections_;  ///< From our joint's axes to its leader's.
  Quat facing_ = no_rotation;      ///< From their entity's space to ours.
  std::int32_t mover_ = -1;
  float stride_ = 1.0F;  ///< Our size over theirs.
  Vec3 our_rest_{};      ///< Of the mover, in the entity's space.
  Vec3 their_rest_{};
};

}  // namespace sprawl
