// A camera that the mouse or a stick swings round a person or a turret. It turns in every frame,
// and its boom is eased on the tick.
#pragma once

#include "physics/physics_world.hpp"
#include "platform/input.hpp"
#include "render/camera.hpp"

namespace sprawl {

/// Lengths are metres, and angles are radians.
struct AimSettings {
  struct Boom {
    float length = 4.0F;
    float aside = 0.0F;  ///< To the right of the pivot.
    float field_of_view = 1.0F;
  };

  Boom at_ease;
  Boom aiming{1.7F, 0.55F, 0.75F};
  float radius = 0.2F;  ///< That the eye keeps from walls.
  float lowest_pitch = -1.25F;
  float highest_pitch = 1.1F;
  // For the default lens. A longer one turns more slowly.
  float radians_a_pixel = 0.0025F;
  float radians_a_second = 3.0F;  ///< At a stick's full travel.

  // Each is the time in which all but 1/e of a difference is made up.
  float aim_seconds = 0.08F;
  float bounce_seconds = 0.09F;
  float extend_seconds = 0.3F;  ///< For the boom, once a wall has passed.

  /// For a vehicle of that width, height and length.
  [[nodiscard]] static AimSettings for_vehicle(const Vec3& size);
};

class AimCamera {
 public:
  void adjust(const AimSettings& settings) { settings_ = settings; }

  /// Once a frame, for a view with that field.
  void turn(const InputState& devices, float seconds, float field_of_view);
  void look_along(const Vec3& direction);
  [[nodiscard]] Quat rotation() const { return {Vec3(pitch_, yaw_, 0.0F)}; }
  [[nodiscard]] Vec3 direction() const { return rotation() * Vec3(0.0F, 0.0F, -1.0F); }

  /// Jumps to a new pivot. The boom passes through the bodies of `owner`.
  void cut_to(const DVec3& pivot, std::uint64_t owner);
  /// Call it after each tick.
  void tick(const DVec3& pivot, bool aiming, const PhysicsWorld& physics);

  /// The front end of the boom, through which the middle of the picture runs.
  [[nodiscard]] DVec3 shoulder(const DVec3& pivot, float fraction,
                               const PhysicsWorld& physics) const;
  /// `pivot` is as at `fraction` of the way between the last two ticks.
  [[nodiscard]] Camera view(const DVec3& pivot, float fraction, const PhysicsWorld& physics) const;

 private:
  struct Rig {
    float closeness = 0.0F;  ///< From 0 at ease to 1 when aiming.
    float sink = 0.0F;       ///< Metres by which the pivot is below its place, smoothing steps.
    float length = 0.0F;
  };

  [[nodiscard]] Rig blended(float fraction) const;
  [[nodiscard]] float free_length(const DVec3& start, const Vec3& way, float wanted,
                                  const PhysicsWorld& physics) const;

  AimSettings settings_;
  float yaw_ = 0.0F;  ///< To the left of north.
  float pitch_ = 0.0F;
  std::uint64_t owner_ = no_owner;
  Rig before_;
  Rig latest_;
  double height_ = 0.0;  ///< The pivot's in the latest tick.
};

}  // namespace sprawl
