#include "scene/pose.hpp"

#include <bit>

#include "scene/pose_lanes.hpp"

namespace sprawl {

Pose compose(const Pose& parent, const Pose& child) {
  using Parts = lanes::Parts<float>;
  return std::bit_cast<Pose>(
      lanes::compose(std::bit_cast<Parts>(parent), std::bit_cast<Parts>(child)));
}

bool is_sound(const Pose& pose) {
  // Each test fails on NaN.
  return std::isfinite(pose.position.x + pose.position.y + pose.position.z + pose.scale) &&
         pose.scale > 0.0F && std::abs(glm::length(pose.rotation) - 1.0F) < 0.01F;
}

Pose inverse(const Pose& pose) {
  const Quat rotation = glm::conjugate(pose.rotation);
  return {rotation * -pose.position / pose.scale, rotation, 1.0F / pose.scale};
}

Pose blend(const Pose& from, const Pose& to, float fraction) {
  return {from.position + (to.position - from.position) * fraction,
          glm::normalize(glm::slerp(from.rotation, to.rotation, fraction)),
          from.scale + (to.scale - from.scale) * fraction};
}

}  // namespace sprawl
