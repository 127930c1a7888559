// The balance of a motorcycle, and the steering of a tank.
#include <algorithm>

#include "vehicles/kinds.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr Vec3 ahead{0.0F, 0.0F, -1.0F};
constexpr float gravity = 9.81F;  ///< Metres a second squared.

/// Radians to the right, at which gravity and the turn cancel. Half of it follows the steering and
/// not the turn, so that the lean comes first.
float lean_for_turn(const Cars::Entry& motorcycle, float steer_angle) {
  const float speed = motorcycle.car.speed();
  const float asked =
      speed * std::tan(steer_angle) / motorcycle.plan.settings.chassis.layout.wheelbase();
  const float turning = -motorcycle.car.chassis().velocity().angular.y;
  return std::atan(speed * (asked + turning) / 2.0F / gravity);
}

/// Stands in for Jolt's brake in a turn, since that stops both tracks alike and ends the steering.
void slow_down(Scene& scene, const Cars::Entry& tank, float brake) {
  const ChassisSettings& settings = tank.plan.settings.chassis;
  const Chassis& chassis = tank.car.chassis();
  const float hardest =
      std::min(2.0F * settings.brakes.torque / settings.layout.radii[0] / settings.hull.mass,
               settings.tyres.traction * gravity);
  const float grounded = static_cast<float>(chassis.wheels_on_ground()) / wheel_count;
  BodyVelocity velocity = chassis.velocity();
  velocity.linear -= tank.car.stance().facing *
                     std::copysign(brake * hardest * grounded * tick_seconds, tank.car.speed());
  scene.resource<PhysicsWorld>().set_velocity(chassis.body(), velocity);
}

}  // namespace

float lean_of(const Quat& rotation) {
  return std::atan2(-(rotation * Vec3(1.0F, 0.0F, 0.0F)).y, (rotation * up).y);
}

// Jolt's own controller is a spring that must be tuned to each model, and lets go whenever a wheel
// leaves the ground. Setting the rate of roll suits any mass, and is stable in the air.
void balance(Scene& scene, const Cars::Entry& motorcycle, bool ridden, ChassisControls& controls) {
  constexpr float quickness = 9.0F;    // The share of its error that it corrects in a second.
  constexpr float stand_speed = 2.0F;  // Metres a second.
  constexpr float stand_reach = 0.5F;  // Radians.
  const Chassis& chassis = motorcycle.car.chassis();
  const Quat rotation = chassis.pose().rotation;
  const Vec3 forward = rotation * ahead;
  const float lean = lean_of(rotation);
  BodyVelocity velocity = chassis.velocity();
  const bool stands =
      glm::length(from_above(velocity.linear)) < stand_speed && std::abs(lean) < stand_reach;
  if (!chassis.awake() || std::abs(forward.y) > 0.85F || !(ridden || stands)) {
    return;
  }
  const auto settings = part_of<Balance>(scene, motorcycle.entity);
  const float most = glm::radians(settings.lean);
  const float wanted =
      ridden ? std::clamp(lean_for_turn(motorcycle, controls.steer_angle), -most, most)
             : -glm::radians(settings.stand);
  const float fastest = glm::radians(settings.lean_rate);
  const float rolling = glm::dot(velocity.angular, forward) - velocity.angular.y * forward.y;
  const Vec3 change =
      forward * (std::clamp((wanted - lean) * quickness, -fastest, fastest) - rolling);
  velocity.angular += change;
  if (chassis.wheels_on_ground() > 0) {  // It rolls about its tyres, and not about its middle.
    velocity.linear +=
        glm::cross(change, rotation * up * motorcycle.plan.settings.chassis.hull.mass_height);
  }
  scene.resource<PhysicsWorld>().set_velocity(chassis.body(), velocity);
  // A leaning wheel turns further on the ground than it does in the fork.
  controls.steer_angle *= std::max(std::cos(lean), 0.5F);
}

void steer_tracks(Scene& scene, const Cars::Entry& tank, bool has_pedal, bool has_power,
                  ChassisControls& controls) {
  constexpr float correction = 2.0F;  // Of the error in its rate of turn, since tracks slip.
  constexpr float creep = 1.0F;       // Metres a second.
  const auto tracks = part_of<Tracks>(scene, tank.entity);
  const Chassis& chassis = tank.car.chassis();
  const CarSettings& settings = tank.plan.settings;
  const float speed = tank.car.speed();
  if (controls.handbrake > 0.0F || (tracks.left_broken && tracks.right_broken)) {
    controls = {.brake = 1.0F};
    return;
  }
  if (tracks.left_broken || tracks.right_broken) {  // It can only crawl round the broken one.
    const bool crawls = controls.throttle != 0.0F && std::abs(speed) < creep;
    controls = {.throttle = crawls ? controls.throttle : 0.0F,
                .brake = crawls ? 0.0F : 1.0F,
                .tracks = tracks.left_broken ? Vec2(0.0F, 1.0F) : Vec2(1.0F, 0.0F)};
    return;
  }

  // Rates of turn are to the right; in reverse it turns the other way, as a car does.
  const bool steers = std::abs(tank.car.steering()) > 0.05F;
  const bool pivots = steers && has_power && !has_pedal && std::abs(speed) < creep;
  const float way =
      !pivots && (std::abs(speed) > creep ? speed : controls.throttle) < 0.0F ? -1 : 1;
  const float pace = std::max(std::abs(speed), creep);
  const float wanted = tank.car.steering() *
                       std::min(glm::radians(tracks.turn_rate), settings.steering.cornering / pace);
  const float turning = -way * glm::dot(chassis.velocity().angular, chassis.pose().rotation * up);
  // Dragging the tracks round takes more power than a gentle pedal gives.
  const float side = std::copysign(1.0F, wanted);
  const float shortfall = std::min(5.0F * (wanted - turning) * side, 1.0F);
  if (pivots) {
    // With no throttle at all, it would drop out of gear.
    controls = {.throttle = std::clamp(0.4F + shortfall, 0.01F, 1.0F), .tracks = {side, -side}};
    return;
  }
  if (steers && controls.throttle != 0.0F && std::abs(controls.throttle) < shortfall &&
      std::abs(speed) < 3.0F * creep) {
    controls.throttle = std::copysign(shortfall, controls.throttle);
  }
  const float apart =
      (wanted + correction * (wanted - turning)) * settings.chassis.layout.track() / 2.0F;
  controls.tracks = glm::max(Vec2(pace + apart, pace - apart) / (pace + std::abs(apart)), 0.0F);
  if (steers && has_power && std::abs(speed) > creep) {
    const bool rolls_back = speed * static_cast<float>(chassis.gear()) < 0.0F;
    slow_down(scene, tank, rolls_back ? 1.0F : controls.brake);
    controls.brake = 0.0F;
  }
}

}  // namespace sprawl
