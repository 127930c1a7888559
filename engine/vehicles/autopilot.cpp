#include "vehicles/autopilot.hpp"

#include <algorithm>

#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr int horizon = 140;  ///< Points of the course; enough to stop from the top speed.
constexpr int points_to_get_clear = 15;
constexpr double search_radius = 150.0;  ///< Metres.
constexpr float least_advice = 0.8F;     ///< Metres a second. Told to go slower, it stops.

}  // namespace

void Autopilot::suit(const CarSettings& car) {
  constexpr float gravity = 9.81F;
  constexpr float caution = 0.45F;  // The share of the car's limits that it uses.
  const ChassisLayout usual;
  const ChassisSettings& chassis = car.chassis;
  const TyreSettings& tyres = chassis.tyres;
  const bool leans = chassis.layout.build == Build::motorcycle;
  const float tipping =
      leans ? 1.0F : chassis.layout.track() / 2.0F / std::max(chassis.hull.mass_height, 0.01F);
  const float grip = std::min({tyres.front_grip, tyres.rear_grip}) * tyres.road;
  const float sideways = std::min({gravity * grip, gravity * tipping, car.steering.cornering});
  const float brakes = (leans || chassis.layout.build == Build::tank ? 2.0F : 4.0F) *
                       chassis.brakes.torque / chassis.layout.radii[0] / chassis.hull.mass;
  settings_.cornering = std::min(wanted_.cornering, caution * sideways);
  settings_.braking =
      std::min(wanted_.braking, caution * std::min(brakes, gravity * tyres.traction * tyres.road));
  settings_.least_aim = wanted_.least_aim + (chassis.layout.wheelbase() - usual.wheelbase()) / 2.0F;
  settings_.swerve = wanted_.swerve * chassis.layout.bounds.size().x / usual.bounds.size().x;
}

void Autopilot::forget_course() {
  course_ = {};
  route_.clear();
  planned_.clear();
  dead_end_ = false;
  seconds_to_search_ = 0.0F;
}

void Autopilot::find_course(const Stance& stance, RoadGraph& roads) {
  forget_course();
  seconds_to_search_ = 2.0F;
  if (const std::optional<LanePlace> place =
          roads.nearest(stance.position, stance.facing, search_radius)) {
    course_.append(*roads.lane(place->lane), place->along);
    route_.push_back(place->lane);
    route_end_ = place->along;
    extend_course(roads);
  }
}

bool Autopilot::plan_to_waypoint(RoadGraph& roads) {
  if (waypoints_ == nullptr || planned_.size() >= waypoints_->size()) {
    return false;
  }
  const Passage passage = find_passage(roads, route_.back(), route_end_,
                                       (*waypoints_)[planned_.size()], settings_.routes);
  const std::optional<LaneView> last =
      passage.lanes.empty() ? std::nullopt : roads.lane(passage.lanes.back());
  if (last) {
    route_.insert(route_.end(), passage.lanes.begin() + 1, passage.lanes.end());
    route_end_ = passage.end;
    planned_.push_back(last->position_at(passage.end));
  }
  return last.has_value();
}

void Autopilot::extend_course(RoadGraph& roads) {
  while (!route_.empty() && !dead_end_ && course_.points_left() < horizon) {
    if (route_.size() == 1 && plan_to_waypoint(roads)) {
      continue;
    }
    if (route_.size() == 1) {
      route_end_ = 0.0F;
      const Route leg = tour_leg(roads, route_.front(), random_, settings_.routes);
      route_.insert(route_.end(), leg.begin() + 1, leg.end());
    }
    const std::optional<LaneView> next = route_.size() > 1 ? roads.lane(route_[1]) : std::nullopt;
    dead_end_ = !next;
    if (next) {
      route_.pop_front();
      course_.append(*next);
    }
  }
}

float Autopilot::safe_speed() const {
  constexpr float slight = 1e-4F;
  const auto slowing_to = [&](float speed, int ahead) {
    return std::sqrt(speed * speed +
                     2.0F * settings_.braking * Course::step * std::max(0, ahead - 2));
  };
  const int points = std::min(horizon, course_.points_left());
  float safe = std::min(settings_.top_speed, slowing_to(settings_.least_speed, points - 4));
  for (int ahead = 0; ahead < points && slowing_to(0.0F, ahead) < safe; ++ahead) {
    const Course::Shape shape = course_.shape_at(ahead);
    const float descent = std::max(slight, -shape.direction.y);
    const float there = std::min({course_.at(ahead).speed_limit,
                                  std::sqrt(settings_.cornering / std::max(slight, shape.bend)),
                                  std::sqrt(settings_.cresting / std::max(slight, shape.crest)),
                                  settings_.descent_speed * std::sqrt(0.2F / descent)});
    safe = std::min(safe, slowing_to(std::max(there, settings_.least_speed), ahead));
  }
  return failures_here_ > 0 ? std::min(safe, 1.5F * settings_.least_speed) : safe;
}

Vec2 Autopilot::aim(const Stance& stance, float speed, const CarSettings& car) const {
  const float to_axle = car.chassis.layout.wheelbase() / 2.0F;
  const float reach = settings_.least_aim + settings_.aim_seconds * std::abs(speed);
  const Vec2 facing =
      from_above(stance.facing) / std::max(0.1F, glm::length(from_above(stance.facing)));
  const Vec2 side = right_of(from_above(course_.shape_at(2).direction));
  const Vec2 way =
      Vec2(from_above(course_.ahead_of(stance.position, reach - to_axle) - stance.position)) +
      side * (swerve_ + advice_.aside) + facing * to_axle;
  return {cross(facing, way), glm::dot(facing, way)};
}

PlayerInput Autopilot::follow(Vec2 aim, float speed, const CarSettings& car) const {
  // Pure pursuit: the arc from the rear axle through the aim.
  const float curvature = 2.0F * aim.x / std::max(1.0F, glm::dot(aim, aim));
  float steer = aim.y > 0.0F
                    ? std::atan(curvature * car.chassis.layout.wheelbase()) / car.steer_limit(speed)
                    : std::copysign(1.0F, aim.x);
  if (advice_.speed < TrafficAdvice().speed) {
    steer *=
        1.0F +
        0.6F *
            std::abs(steer);  // Tyres slip near full lock, and here there is no room to run wide.
  }
  const float off_course = std::abs(std::atan2(aim.x, aim.y));
  const float rejoining = settings_.least_speed / std::max(0.01F, off_course * off_course);
  const float wanted = std::min(safe_speed(), std::max(settings_.least_speed, rejoining));
  const float climb = course_.shape_at(0).direction.y;
  // It must keep closer to what the traffic allows than to what is comfortable.
  const float excess = speed - advice_.speed;
  const float push = 0.1F + 1.2F * climb +
                     std::min(0.25F * (wanted - speed), -(excess > 0.0F ? 0.6F : 0.25F) * excess);
  // At a crawl, the brake pedal would reverse.
  const bool may_brake = speed > 2.0F * car.assists.holding_speed;
  const bool halts = advice_.speed < least_advice;
  PlayerInput input =
      PlayerInput::from_axes(halts ? 0.0F : std::min(push, 0.8F), may_brake ? -push : 0.0F, steer);
  input.hold(Button::handbrake, halts && !may_brake);
  return input;
}

PlayerInput Autopilot::get_free(const Stance& stance, RoadGraph& roads) {
  ++times_stuck_;
  ++failures_here_;
  points_since_failure_ = 0;
  seconds_still_ = 0.0F;
  seconds_without_progress_ = 0.0F;
  seconds_to_back_ = settings_.backing_seconds;
  swerve_ = 0.0F;
  PlayerInput input;
  switch (failures_here_ % 8) {
    case 2:
      swerve_ = -settings_.swerve;
      break;
    case 3:
      swerve_ = settings_.swerve;
      break;
    case 4:
      find_course({stance.position, -stance.facing}, roads);
      break;
    case 0:
      input.hold(Button::reset);
      forget_course();
      seconds_to_back_ = 0.0F;
      break;
    default:
      break;
  }
  return input;
}

PlayerInput Autopilot::decide(const Stance& stance, float speed, const CarSettings& car,
                              RoadGraph& roads, std::deque<DVec3>* waypoints) {
  suit(car);
  waypoints_ = waypoints;
  if (waypoints != nullptr && !waypoints->empty() && !planned_.empty() &&
      glm::distance(planned_.front(), stance.position) < settings_.waypoint_reach) {
    planned_.pop_front();
    waypoints->pop_front();
  }
  const std::int64_t passed = course_.points_passed();
  course_.advance_to(stance.position);
  const auto progress = static_cast<int>(course_.points_passed() - passed);
  extend_course(roads);

  seconds_to_search_ -= tick_seconds;
  if (seconds_to_search_ <= 0.0F) {
    if (course_.points_left() == 0 ||
        glm::distance(course_.at(0).position, stance.position) > settings_.lost_metres) {
      find_course(stance, roads);
    } else if (dead_end_ && course_.points_left() < 8) {
      find_course({stance.position, -stance.facing}, roads);
    }
  }
  seconds_without_progress_ = progress > 0 ? 0.0F : seconds_without_progress_;
  if (points_since_failure_ += progress; points_since_failure_ > points_to_get_clear) {
    points_since_failure_ = 0;
    failures_here_ = 0;
    swerve_ = 0.0F;
  }
  const PlayerInput input =
      course_.points_left() > 0 ? drive(stance, speed, car, roads) : PlayerInput();
  advice_ = {};
  return input;
}

PlayerInput Autopilot::drive(const Stance& stance, float speed, const CarSettings& car,
                             RoadGraph& roads) {
  const Vec2 target = aim(stance, speed, car);
  if (seconds_to_back_ > 0.0F) {
    seconds_to_back_ -= tick_seconds;
    const float pedal = 0.2F * (1.0F + settings_.least_speed + speed);
    return PlayerInput::from_axes(0.0F, pedal, -2.0F * std::atan2(target.x, target.y));
  }
  const bool still = speed < car.assists.holding_speed / 2.0F;
  const bool held = advice_.speed < 2.0F * least_advice;
  seconds_still_ = still && !held ? seconds_still_ + tick_seconds : 0.0F;
  seconds_held_ = still && held ? seconds_held_ + tick_seconds : 0.0F;
  seconds_without_progress_ += held ? 0.0F : tick_seconds;
  if (seconds_held_ > settings_.patience) {
    seconds_held_ = 0.0F;
    failures_here_ = 3;  // Next comes turning round.
    return get_free(stance, roads);
  }
  if (seconds_still_ > settings_.stuck_seconds ||
      seconds_without_progress_ > 8.0F * settings_.stuck_seconds) {
    return get_free(stance, roads);
  }
  return follow(target, speed, car);
}

}  // namespace sprawl
