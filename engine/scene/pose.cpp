#include "scene/pose.hpp"

#include <bit>

#include "scene/pose_lanes.hpp"

namespace sprawl {

Pose compose(const Pose& parent, const Pose& child) {
  return std::bit_cast<Pose>(compose_lanes(std::bit_cast<PoseLanes<float>>(parent),
                                           std::bit_cast<PoseLanes<float>>(child)));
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
