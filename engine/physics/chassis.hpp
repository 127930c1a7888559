// A body on sprung wheels or tracks, with an engine and an automatic gearbox, or a boat's bare
// hull. It faces -Z, with its origin on the ground midway between the axles.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/bytes.hpp"
#include "physics/chassis_settings.hpp"
#include "physics/physics_world.hpp"

namespace sprawl {

struct ChassisControls {
  float throttle = 0.0F;     ///< From -1, in reverse, to 1.
  float steer_angle = 0.0F;  ///< Radians, to the right.
  float brake = 0.0F;        ///< From 0 to 1.
  float handbrake = 0.0F;    ///< From 0 to 1.
  float rear_grip = 1.0F;    ///< The share of their sideways grip that the rear tyres keep.
  Vec2 tracks{1.0F};         ///< The left and the right one's speeds, as shares from -1 to 1.
};

/// Enough for a chassis to go on smoothly, even with other settings.
struct ChassisMotion {
  BodyPose pose;
  BodyVelocity velocity;
  int gear = 0;
  float rpm = 0.0F;
  std::array<float, wheel_count> wheel_angles{};  ///< Radians.
  bool awake = true;
};

/// A chassis's whole state: body, wheels, engine, gearbox and contacts, but not its settings.
struct ChassisSnapshot {
  Sector origin;
  Bytes bytes;

  bool operator==(const ChassisSnapshot&) const = default;
  void members(this auto& self, auto& visit) { visit(self.origin, self.bytes); }
};

/// What a chassis's next steps depend on, in few enough bytes for each packet. Unlike a snapshot it
/// lacks the solver's guesses, so a twin follows closely but not bit for bit.
struct ChassisState {
  BodyPose pose;
  BodyVelocity velocity;
  std::array<float, wheel_count> spins{};  ///< Radians a second, of the wheels or the two tracks.
  float rpm = 0.0F;
  std::int32_t gear = 0;
  std::array<float, 4> shift{};  ///< The clutch's grip, and the gearbox's three timers.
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
  /// Once it is asleep, this spares each step its wheels, until `control` finds it awake.
  void rest();
  /// Takes its wheels away for good.
  void strip();
  void set_outline(const CollisionShape& outline);
  /// Sets it down at rest.
  void place(const BodyPose& pose);
  /// The wheels roll at the body's speed.
  void resume(const ChassisMotion& motion);

  [[nodiscard]] BodyId body() const;
  [[nodiscard]] bool awake() const;
  [[nodiscard]] ChassisMotion motion() const;
  [[nodiscard]] BodyPose pose() const;
  [[nodiscard]] BodyVelocity velocity() const;
  /// In the body's space.
  [[nodiscard]] std::array<BodyPose, wheel_count> wheel_poses() const;
  /// In the last step, out of `wheel_count` however many it has.
  [[nodiscard]] int wheels_on_ground() const;
  /// -1 is reverse, and 0 is neutral.
  [[nodiscard]] int gear() const;
  [[nodiscard]] float rpm() const;

  [[nodiscard]] ChassisState state() const;
  /// The numbers must be finite. Those that its gearbox cannot take are clamped.
  void set_state(const ChassisState& state);

  [[nodiscard]] ChassisSnapshot capture() const;
  /// Takes a snapshot of any chassis with the same settings, from any world and origin. The world
  /// forgets other bodies' contacts, and finds them again in the next step.
  void restore(const ChassisSnapshot& snapshot);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
