// The mechanics of a vehicle. Each struct but the last is also a component; the defaults are those
// of the built-in sedan. A curve is a list of x, y pairs, with x ascending.
#pragma once

#include <array>
#include <vector>

#include "physics/collision_shapes.hpp"

namespace sprawl {

/// Front left, front right, rear left, rear right. Each of a motorcycle's counts as two, and a
/// tank's are the ends of its tracks.
inline constexpr int wheel_count = 4;

/// Decides a chassis's outline and what it runs on. A boat runs on nothing.
enum class Build : std::uint8_t { car, bus, motorcycle, boat, tank };

struct HullSettings {
  /// An outline is a car's, with raised bumpers, fitted to `size`.
  enum class Shape : std::uint8_t { outline, colliders };

  float mass = 1350.0F;       ///< Kilograms.
  float mass_height = 0.36F;  ///< Metres; lower than in life, which makes it hard to roll.
  float front_weight = 0.5F;  ///< The front axle's share, which places the centre of mass.
  Vec3 size{};                ///< Metres: width, height and length. Zeros take the model's.
  float clearance = 0.0F;     ///< Metres under the floor. Zero suits it to the wheels.
  Shape shape = Shape::outline;
  float drag = 0.62F;      ///< Newtons at one metre a second; grows with the square.
  float downforce = 0.9F;  ///< Likewise, while a wheel is on the ground.
};

struct EngineSettings {
  float torque = 340.0F;  ///< Newton metres.
  /// The share of `torque`, by the share of `top_rpm`.
  std::vector<float> curve{0.0F, 0.8F, 0.66F, 1.0F, 1.0F, 0.8F};
  float idle_rpm = 900.0F;
  float top_rpm = 6800.0F;
  float inertia = 0.25F;  ///< Kilogram square metres.
  float damping = 0.3F;   ///< The share of its speed that it loses in a second, out of gear.
};

struct GearboxSettings {
  std::vector<float> ratios{3.1F, 2.0F, 1.42F, 1.08F, 0.86F};
  float reverse_ratio = 3.3F;
  float final_ratio = 3.7F;
  float shift_seconds = 0.15F;
  float shift_up = 0.88F;    ///< A share of the engine's `top_rpm`.
  float shift_down = 0.42F;  ///< Likewise.
  float front_drive = 0.4F;  ///< The front axle's share of the torque, from 0 to 1.
};

struct SuspensionSettings {
  float travel = 0.2F;  ///< Metres that a wheel can rise from where it rests.
  float hertz = 1.6F;
  float damping = 0.6F;  ///< 1 is critical.
};

struct TyreSettings {
  float radius = 0.0F;       ///< Metres. Zero takes each wheel's own from the model.
  float front_grip = 1.25F;  ///< The greatest sideways force, as a share of the load.
  float rear_grip = 1.5F;    ///< More than the front's, so that it runs wide and does not spin.
  float traction = 1.2F;     ///< The same, for driving and braking.
  // The share of the grip by degrees of slip, and of the traction by the slip ratio. Neither starts
  // at zero, or the car would creep on slopes.
  std::vector<float> grip_curve{0.0F, 0.6F, 3.0F, 1.0F, 25.0F, 0.95F, 90.0F, 0.7F};
  std::vector<float> traction_curve{0.0F, 1.0F, 0.3F, 1.0F, 1.0F, 0.85F};
  // The share of both that is left on each surface.
  float road = 1.0F;
  float terrain = 0.8F;
  float building = 1.0F;
  float object = 1.0F;
};

struct BrakeSettings {
  float torque = 1500.0F;            ///< Newton metres on each wheel.
  float handbrake_torque = 3000.0F;  ///< Newton metres on each rear wheel.
};

/// A chassis faces -Z, with its origin on the ground midway between the axles. Lengths are metres.
struct ChassisLayout {
  std::array<Vec3, wheel_count> hubs{{{-0.78F, 0.33F, -1.35F},
                                      {0.78F, 0.33F, -1.35F},
                                      {-0.78F, 0.33F, 1.35F},
                                      {0.78F, 0.33F, 1.35F}}};  ///< At rest.
  std::array<float, wheel_count> radii{0.33F, 0.33F, 0.33F, 0.33F};
  Box bounds{{-0.89F, 0.0F, -2.2F}, {0.89F, 1.42F, 2.2F}};
  float clearance = 0.27F;
  CollisionShape shape;  ///< Empty for an outline.
  Build build = Build::car;
  Box turret;  ///< Part of the outline, unless it is empty.

  [[nodiscard]] float wheelbase() const {
    return (hubs[2].z + hubs[3].z - hubs[0].z - hubs[1].z) / 2.0F;
  }
  [[nodiscard]] float track() const {
    return (hubs[1].x + hubs[3].x - hubs[0].x - hubs[2].x) / 2.0F;
  }
};

struct ChassisSettings {
  ChassisLayout layout;  ///< The sizes in force, whatever `hull` and `tyres` ask for.
  HullSettings hull;
  EngineSettings engine;
  GearboxSettings gearbox;
  SuspensionSettings suspension;
  TyreSettings tyres;
  BrakeSettings brakes;
};

}  // namespace sprawl
