#include "vehicles/car.hpp"

#include <algorithm>

#include "physics/water.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr Vec3 ahead{0.0F, 0.0F, -1.0F};

float move_towards(float value, float goal, float step) {
  return value + std::clamp(goal - value, -step, step);
}

BodyPose pose_of(const PhysicsWorld& world, const Stance& stance) {
  return {world.to_local(stance.position), stance.rotation()};
}

}  // namespace

float CarSettings::steer_limit(float speed) const {
  return std::min(glm::radians(steering.lock),
                  std::atan2(chassis.layout.wheelbase() * steering.cornering, speed * speed));
}

Quat Stance::rotation() const {
  const bool has_heading = glm::length(from_above(facing)) > 0.1F;
  return glm::quatLookAt(has_heading ? glm::normalize(facing) : ahead, up);
}

Car::Car(PhysicsWorld& world, CarSettings settings, const Stance& stance, std::uint64_t owner)
    : world_(&world),
      settings_(std::move(settings)),
      chassis_(world, settings_.chassis, pose_of(world, stance), owner),
      memory_{.last_safe = stance, .refuge = stance} {}

void Car::drive(const PlayerInput& input) {
  watch_for_trouble();
  chassis_.control(decide(input));
}

ChassisControls Car::decide(const PlayerInput& input) {
  const bool handbrake = input.held(Button::handbrake);
  const bool sliding =
      handbrake && glm::length(chassis_.velocity().linear) > settings_.assists.holding_speed;
  memory_.rear_grip = sliding ? settings_.assists.handbrake_grip
                              : move_towards(memory_.rear_grip, 1.0F,
                                             tick_seconds / settings_.assists.grip_return_seconds);

  ChassisControls controls = pedals(input);
  controls.steer_angle = steer_angle(input);
  controls.rear_grip = memory_.rear_grip;
  if (handbrake) {
    controls.handbrake = 1.0F;
    controls.throttle = 0.0F;
    controls.brake = sliding ? controls.brake : 1.0F;
  }
  return controls;
}

ChassisControls Car::pedals(const PlayerInput& input) const {
  const float forward_speed = speed();
  if (input.throttle() > 0.0F && input.brake() > 0.0F) {
    return {.brake = input.brake()};
  }
  const float wanted = input.throttle() - input.brake();
  if (wanted == 0.0F) {
    const bool parked = std::abs(forward_speed) < settings_.assists.holding_speed;
    return {.brake = parked ? 1.0F : settings_.assists.coasting_brake};
  }
  // Against the motion a pedal brakes. The gear goes in just before the stop, for hill starts.
  constexpr float creep = 0.2F;  // Metres a second.
  const float against = wanted > 0.0F ? -forward_speed : forward_speed;
  const bool in_gear = against < settings_.assists.holding_speed &&
                       -forward_speed < settings_.assists.top_reverse_speed;
  return {.throttle = in_gear ? wanted : 0.0F, .brake = against > creep ? std::abs(wanted) : 0.0F};
}

float Car::steer_angle(const PlayerInput& input) {
  const bool centring = (input.steer() - memory_.steering) * memory_.steering < 0.0F;
  const float seconds = centring ? settings_.steering.centre_seconds : settings_.steering.seconds;
  memory_.steering = move_towards(memory_.steering, input.steer(), tick_seconds / seconds);

  // The rear axle moves straight ahead unless the tail is sliding.
  const Quat to_car = glm::conjugate(chassis_.pose().rotation);
  const BodyVelocity velocity = chassis_.velocity();
  const Vec3 rear_axle{0.0F, 0.0F, settings_.chassis.layout.wheelbase() / 2.0F};
  const Vec3 motion = to_car * velocity.linear + glm::cross(to_car * velocity.angular, rear_axle);
  constexpr float least_sliding_speed = 3.0F;  // Metres a second.
  const float slide = -motion.z > least_sliding_speed ? std::atan2(motion.x, -motion.z) : 0.0F;

  // A driver who has let the tail go on purpose gets up to twice the steering, to throw it round.
  const float limit = settings_.steer_limit(motion.z) * (2.0F - memory_.rear_grip);
  const float angle = memory_.steering * limit + slide * settings_.assists.counter_steer;
  const float lock = glm::radians(settings_.steering.lock);
  return std::clamp(angle, -lock, lock);
}

bool Car::sunk() const {
  constexpr float deepest = 500.0F;  // Metres.
  const Vec3 waterline = chassis_.pose().position + up * settings_.assists.wading_depth;
  if (!still_water_level(*world_, waterline + up * deepest / 2.0F, deepest / 2.0F)) {
    return false;  // That ray meets only water, so it is quick.
  }
  const std::optional<SurfaceHit> above =
      world_->cast_ray(waterline, up * deepest, {.water = true, .moving = false});
  return above && above->kind == Hit::water;
}

void Car::watch_for_trouble() {
  constexpr float refuge_spacing = 8.0F;  // Metres.
  const bool boat = settings_.chassis.layout.build == Build::boat;
  const Vec3 keel = chassis_.pose().position;
  const bool afloat = boat && still_water_level(*world_, keel).value_or(keel.y) > keel.y + 0.05F;
  const int wheels = afloat ? wheel_count : chassis_.wheels_on_ground();
  const bool upright = (chassis_.pose().rotation * up).y > 0.5F;
  const bool slow =
      glm::length(chassis_.velocity().linear) < 2.0F * settings_.assists.holding_speed;
  const bool in_trouble = boat ? slow && !upright : sunk() || (slow && (!upright || wheels < 2));
  memory_.seconds_stranded = in_trouble ? memory_.seconds_stranded + tick_seconds : 0.0F;
  memory_.seconds_falling = wheels == 0 && !boat ? memory_.seconds_falling + tick_seconds : 0.0F;

  if (const Stance now = stance();
      !in_trouble && upright && wheels == wheel_count &&
      glm::distance(now.position, memory_.last_safe.position) > refuge_spacing) {
    memory_.refuge = std::exchange(memory_.last_safe, now);
  }
}

bool Car::stranded() const {
  return memory_.seconds_stranded > settings_.assists.stranded_seconds ||
         memory_.seconds_falling > settings_.assists.falling_seconds;
}

void Car::reset(const Stance& stance) {
  constexpr float drop = 0.15F;  // Metres; clears a camber that the stance knows nothing of.
  BodyPose pose = pose_of(*world_, stance);
  pose.position.y += drop;
  memory_ = {.last_safe = stance, .refuge = stance};
  chassis_.place(pose);
}

void Car::resume(const ChassisMotion& motion, float steering) {
  chassis_.resume(motion);
  memory_.steering = steering;
}

Stance Car::stance() const {
  const BodyPose pose = chassis_.pose();
  return {world_->to_world(pose.position), pose.rotation * ahead};
}

float Car::speed() const {
  return glm::dot(chassis_.velocity().linear, chassis_.pose().rotation * ahead);
}

void Car::set_state(const CarState& state) {
  chassis_.set_state(state.chassis);
  memory_.steering = std::clamp(state.steering, -1.0F, 1.0F);
  memory_.rear_grip = std::clamp(state.rear_grip, 0.0F, 1.0F);
  memory_.seconds_stranded = memory_.seconds_falling = 0.0F;
}

void Car::restore(const CarSnapshot& snapshot) {
  chassis_.restore(snapshot.chassis);
  memory_ = snapshot.memory;
}

}  // namespace sprawl
