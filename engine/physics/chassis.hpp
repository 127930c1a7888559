// A body on four sprung wheels, with an engine and an automatic gearbox. It faces -Z, with its
// origin on the ground midway between the axles.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/bytes.hpp"
#include "physics/physics_world.hpp"

namespace sprawl {

/// Front left, front right, rear left, rear right.
inline constexpr int wheel_count = 4;

struct ChassisSettings {
  Vec3 size{1.78F, 1.42F, 4.4F};  ///< Metres: width, height above the ground, and length.
  float clearance = 0.27F;        ///< Metres under the floor. The bumpers are half as high again.
  float mass = 1350.0F;           ///< Kilograms.
  float mass_height = 0.36F;      ///< Metres; lower than in life, which makes it hard to roll.
  float drag = 0.62F;             ///< Newtons at one metre a second; grows with the square.
  float downforce = 0.9F;         ///< Likewise, while a wheel is on the ground.

  float wheelbase = 2.7F;      ///< Metres.
  float track = 1.56F;         ///< Metres.
  float wheel_radius = 0.33F;  ///< Metres.
  float bump_travel = 0.2F;    ///< Metres that a wheel can rise from where it rests.
  float spring_hertz = 1.6F;
  float spring_damping = 0.6F;  ///< 1 is critical.

  float front_grip = 1.25F;    ///< The greatest sideways force, as a share of the load.
  float rear_grip = 1.5F;      ///< More than the front's, so that it runs wide and does not spin.
  float traction = 1.2F;       ///< The same, for driving and braking.
  float off_road_grip = 0.8F;  ///< The share of those that is left on bare terrain.

  float torque = 340.0F;  ///< Newton metres, at the engine's best speed.
  float idle_rpm = 900.0F;
  float top_rpm = 6800.0F;
  std::vector<float> gear_ratios{3.1F, 2.0F, 1.42F, 1.08F, 0.86F};
  float reverse_ratio = 3.3F;
  float final_ratio = 3.7F;
  float shift_seconds = 0.15F;
  float front_drive = 0.4F;          ///< The front axle's share of the torque, from 0 to 1.
  float brake_torque = 1500.0F;      ///< Newton metres on each wheel.
  float handbrake_torque = 3000.0F;  ///< Newton metres on each rear wheel.
};

struct ChassisControls {
  float throttle = 0.0F;     ///< From -1, in reverse, to 1.
  float steer_angle = 0.0F;  ///< Radians, to the right.
  float brake = 0.0F;        ///< From 0 to 1.
  float handbrake = 0.0F;    ///< From 0 to 1.
  float rear_grip = 1.0F;    ///< The share of their sideways grip that the rear tyres keep.
};

/// A chassis's whole state: body, wheels, engine, gearbox and contacts, but not its settings.
struct ChassisSnapshot {
  Sector origin;
  Bytes bytes;

  bool operator==(const ChassisSnapshot&) const = default;
  void members(this auto& self, auto& visit) { visit(self.origin, self.bytes); }
};

/// Is in its world for as long as it lives, so the world must outlive it.
class Chassis {
 public:
  Chassis(PhysicsWorld& world, const ChassisSettings& settings, const BodyPose& pose,
          std::uint64_t owner);
  Chassis(Chassis&& other) noexcept;
  Chassis& operator=(Chassis&& other) noexcept;
  ~Chassis();

  /// Call this once before each step.
  void control(const ChassisControls& controls);
  /// Sets it down at rest.
  void place(const BodyPose& pose);

  [[nodiscard]] BodyId body() const;
  [[nodiscard]] BodyPose pose() const;
  [[nodiscard]] BodyVelocity velocity() const;
  /// In the body's space.
  [[nodiscard]] std::array<BodyPose, wheel_count> wheel_poses() const;
  /// In the last step.
  [[nodiscard]] int wheels_on_ground() const;
  /// -1 is reverse, and 0 is neutral.
  [[nodiscard]] int gear() const;
  [[nodiscard]] float rpm() const;

  [[nodiscard]] ChassisSnapshot capture() const;
  /// Takes a snapshot of any chassis with the same settings, from any world and origin. The world
  /// forgets other bodies' contacts, and finds them again in the next step.
  void restore(const ChassisSnapshot& snapshot);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
