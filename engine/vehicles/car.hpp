// A car as a driver meets it: a chassis, and the aids that make it a pleasure on a keyboard.
#pragma once

#include <optional>

#include "physics/chassis.hpp"
#include "scene/players.hpp"

namespace sprawl {

struct SteeringSettings {
  float lock = 39.0F;  ///< Degrees, at a crawl.
  /// Metres a second squared. At speed, full steering asks for this much cornering and no more.
  float cornering = 13.0F;
  float seconds = 0.22F;         ///< From straight to full steering.
  float centre_seconds = 0.12F;  ///< And back.
};

struct AssistSettings {
  float counter_steer = 0.55F;       ///< The share of a slide's angle that the front wheels follow.
  float handbrake_grip = 0.25F;      ///< The share of sideways grip that locked rear wheels keep.
  float grip_return_seconds = 0.5F;  ///< After the handbrake is let go.
  float coasting_brake = 0.03F;      ///< With no pedal down, from 0 to 1.
  float holding_speed = 1.0F;        ///< Metres a second; below it, with no pedal down, it parks.
  float top_reverse_speed = 12.0F;   ///< Metres a second.

  float wading_depth = 0.9F;      ///< Metres of water.
  float stranded_seconds = 2.0F;  ///< Flipped, beached or sunk for this long, it needs a reset.
  float falling_seconds = 7.0F;   ///< Likewise in the air.
};

struct CarSettings {
  ChassisSettings chassis;
  SteeringSettings steering;
  AssistSettings assists;

  /// The radians through which full steering turns the front wheels.
  [[nodiscard]] float steer_limit(float speed) const;
};

/// A place on the ground, in the world.
struct Stance {
  DVec3 position{};
  Vec3 facing{0.0F, 0.0F, -1.0F};  ///< May slope.

  [[nodiscard]] Quat rotation() const;
};

/// What a car remembers between ticks, besides its chassis.
struct CarMemory {
  float steering = 0.0F;  ///< From -1 to 1, following the input.
  float rear_grip = 1.0F;
  float seconds_stranded = 0.0F;
  float seconds_falling = 0.0F;
  Stance last_safe;  ///< Where it was last seen dry and on all its wheels.
  Stance refuge;     ///< The same from a car's length or two earlier, so clear of the brink.
};

struct CarSnapshot {
  ChassisSnapshot chassis;
  CarMemory memory;

  void members(this auto& self, auto& visit) {
    auto& kept = self.memory;
    visit(self.chassis, kept.steering, kept.rear_grip, kept.seconds_stranded, kept.seconds_falling,
          kept.last_safe.position, kept.last_safe.facing, kept.refuge.position, kept.refuge.facing);
  }
};

/// See `ChassisState`.
struct CarState {
  ChassisState chassis;
  float steering = 0.0F;
  float rear_grip = 1.0F;
};

/// The world must outlive it, and stay at its address.
class Car {
 public:
  Car(PhysicsWorld& world, CarSettings settings, const Stance& stance, std::uint64_t owner = 0);

  /// Call this once before each tick's step. The brake pedal reverses once the car has stopped.
  void drive(const PlayerInput& input);

  // `drive` is these two, and then `Chassis::control`. Other kinds of vehicle step in between.
  void watch_for_trouble();
  [[nodiscard]] ChassisControls decide(const PlayerInput& input);

  /// Whether it cannot drive out of where it is.
  [[nodiscard]] bool stranded() const;
  /// Where to set it down when there is no road nearby.
  [[nodiscard]] const Stance& refuge() const { return memory_.refuge; }
  void reset(const Stance& stance);
  /// Goes on from another car, whose settings may differ.
  void resume(const ChassisMotion& motion, float steering);

  [[nodiscard]] Stance stance() const;
  /// Metres a second; negative in reverse.
  [[nodiscard]] float speed() const;
  [[nodiscard]] float steering() const { return memory_.steering; }
  [[nodiscard]] const Chassis& chassis() const { return chassis_; }
  [[nodiscard]] Chassis& chassis() { return chassis_; }

  /// After a `restore`, the same inputs in the same surroundings give the same states, bit for bit.
  [[nodiscard]] CarSnapshot capture() const { return {chassis_.capture(), memory_}; }
  void restore(const CarSnapshot& snapshot);

  [[nodiscard]] CarState state() const {
    return {chassis_.state(), memory_.steering, memory_.rear_grip};
  }
  /// Whoever gave the state decides when it is stranded.
  void set_state(const CarState& state);

 private:
  [[nodiscard]] ChassisControls pedals(const PlayerInput& input) const;
  [[nodiscard]] float steer_angle(const PlayerInput& input);
  [[nodiscard]] bool sunk() const;

  PhysicsWorld* world_;
  CarSettings settings_;
  Chassis chassis_;
  CarMemory memory_;
};

}  // namespace sprawl
