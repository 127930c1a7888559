// A camera that trails a vehicle on a boom. It is eased on the tick and blended between ticks, as
// the vehicle is, so that every frame rate shows the same motion.
#pragma once

#include "physics/physics_world.hpp"
#include "render/camera.hpp"

namespace sprawl {

struct ChaseSettings {
  float pivot_height = 1.7F;    ///< Metres above the vehicle's origin.
  float boom = 6.6F;            ///< Metres behind the pivot.
  float tilt = 0.19F;           ///< Radians by which the boom rises, on the level.
  float radius = 0.3F;          ///< Metres that the eye keeps from walls.
  float field_of_view = 0.98F;  ///< Radians, at rest.
  float rush = 0.2F;            ///< Radians more at `rush_speed`.
  float rush_speed = 50.0F;     ///< Metres a second.

  // Each is the time in which all but 1/e of a difference is made up.
  float turn_seconds = 0.22F;
  float slope_seconds = 0.5F;
  float bounce_seconds = 0.07F;
  float extend_seconds = 0.5F;  ///< For the boom, once a wall has passed.

  float aerial_boom = 230.0F;  ///< Metres.
  float aerial_tilt = 0.5F;    ///< Radians.
  float aerial_turn_seconds = 3.0F;

  /// Frames a vehicle of that width, height and length as the defaults frame the sedan.
  [[nodiscard]] static ChaseSettings for_vehicle(const Vec3& size);
};

struct ChaseTarget {
  DVec3 position{};
  Vec3 facing{0.0F, 0.0F, -1.0F};
  Vec3 velocity{};
};

class ChaseCamera {
 public:
  explicit ChaseCamera(const ChaseSettings& settings = {}) : settings_(settings) {}

  void adjust(const ChaseSettings& settings) { settings_ = settings; }
  /// Jumps behind the target: at the start, and when the target has jumped.
  void cut_to(const ChaseTarget& target);
  /// Call it after each tick.
  void tick(const ChaseTarget& target, const PhysicsWorld& physics);

  /// `position` is the target's at `fraction` of the way between the last two ticks. `glance` turns
  /// the view round the target, in radians to the left.
  [[nodiscard]] Camera view(const DVec3& position, float fraction, float glance,
                            const PhysicsWorld& physics) const;
  /// From high above, clear of the roofs and hills in `physics`.
  [[nodiscard]] Camera aerial_view(const DVec3& position, float fraction,
                                   const PhysicsWorld& physics) const;

 private:
  struct Rig {
    float yaw = 0.0F;    ///< Radians to the left of north; never wrapped, so that it blends.
    float slope = 0.0F;  ///< Radians upwards.
    float sink = 0.0F;   ///< Metres by which the pivot is below its place, smoothing bumps.
    float boom = 0.0F;
    float rush = 0.0F;  ///< From 0 to 1.
    float aerial_yaw = 0.0F;
  };

  [[nodiscard]] Rig blended(float fraction) const;
  /// At the pivot, looking along the boom.
  [[nodiscard]] Camera on_pivot(const Rig& rig, const DVec3& position, float glance) const;
  [[nodiscard]] float free_length(const Camera& pivot, float wanted,
                                  const PhysicsWorld& physics) const;

  ChaseSettings settings_;
  Rig before_;
  Rig latest_;
  double height_ = 0.0;  ///< The target's in the latest tick.
  float climb_ = 0.0F;   ///< Its metres a second, smoothed.
};

}  // namespace sprawl
