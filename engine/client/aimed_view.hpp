// The views of a body that the player aims: a person, or a vehicle with a turret.
#pragma once

#include "controls/aim_camera.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

[[nodiscard]] bool is_aimed(const Scene& scene, Entity body);

/// Each `body` must be one that `is_aimed`.
class AimedView {
 public:
  /// Jumps to a body that is new, and looks along `direction`.
  void cut_to(const Scene& scene, Entity body, const Vec3& direction);
  /// After each tick.
  void tick(const Scene& scene, Entity body, bool aiming);
  /// Goes to the body's own sight or back, and keeps the same thing in the middle of the picture.
  void use_sight(const Scene& scene, Entity body, bool through_sight);

  [[nodiscard]] Camera view(const Scene& scene, Entity body, float fraction) const;
  /// From the body's weapon to what is in the middle of the picture.
  [[nodiscard]] Vec3 aim(const Scene& scene, Entity body) const;

  AimCamera camera;

 private:
  /// The point of the line of sight that is nearest to the body.
  [[nodiscard]] DVec3 lookout(const Scene& scene, Entity body) const;
  [[nodiscard]] DVec3 target(const Scene& scene, Entity body) const;

  bool through_sight_ = false;
  float lowered_ = 0.0F;  ///< From 0 to 1, as a person lies down.
};

}  // namespace sprawl
