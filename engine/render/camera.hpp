// A perspective view of the world.
#pragma once

#include "core/math.hpp"

namespace sprawl {

struct Camera {
  DVec3 position{};              ///< World metres.
  Quat rotation = no_rotation;   ///< Unrotated, it looks along -Z with +Y up.
  float field_of_view = pi / 3;  ///< Radians, from the top of the picture to the bottom.
  float nearest = 0.1F;          ///< Metres.
  float farthest = 1e6F;         ///< Metres along the view. Objects wholly beyond it are culled.

  /// How much larger things look than through the default lens, for which levels of detail state
  /// their distances.
  [[nodiscard]] float zoom() const {
    return std::tan(Camera().field_of_view / 2) / std::tan(field_of_view / 2);
  }

  /// `target` must not be straight above or below.
  [[nodiscard]] static Camera looking_at(const DVec3& position, const DVec3& target) {
    return {position, glm::quatLookAt(Vec3(glm::normalize(target - position)), Vec3(0, 1, 0))};
  }
};

}  // namespace sprawl
