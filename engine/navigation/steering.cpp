#include "navigation/steering.hpp"

#include <algorithm>

#include "scene/tick.hpp"

namespace sprawl::navigation {
namespace {

constexpr float shunting_speed = 3.0F;  ///< Metres a second.
constexpr float feeling_speed = 7.0F;   ///< Metres a second, above which it trusts the trail.
constexpr int feeling_period = 5;       ///< Ticks.
constexpr float stuck_seconds = 1.8F;

float sharpest_curvature(const Traveller& me) {
  return 1.0F / std::max(me.build.turning_radius, 1.0F);
}

/// Whether its body can go `metres` along an arc, which is backwards if they are negative.
bool has_room(const Traveller& me, float curvature, float metres, const Feeler& feeler) {
  constexpr int parts = 2;
  const float way = std::copysign(1.0F, metres);
  const float to_axle = me.wheelbase / 2.0F;
  Vec2 heading = heading_of(me.facing());
  DVec3 middle = me.position;
  DVec2 axle = from_above(middle) - DVec2(heading * to_axle);
  for (int part = 0; part < parts; ++part) {
    const float turn = curvature * metres / parts;
    const Vec2 turned = heading * std::cos(turn) + right_of(heading) * std::sin(turn);
    axle += DVec2(glm::normalize(heading + turned) * (metres / parts));
    heading = turned;
    const DVec2 next = axle + DVec2(heading * to_axle);
    const float lead = me.build.half_length + std::abs(metres) / parts;
    const std::optional<Foothold> bumper =
        feeler.ground(at_height(next + DVec2(heading * (way * me.build.half_length)),
                                middle.y + way * lead * me.facing().y),
                      1.5F);
    if (!bumper || bumper->afloat != (me.build.gait == Build::Gait::hull)) {
      return false;
    }
    const float grade = static_cast<float>(bumper->position.y - middle.y) / lead;
    const DVec3 end = at_height(next, middle.y + grade * std::abs(metres) / parts);
    const Quat facing = glm::quatLookAt(glm::normalize(at_height(heading, way * grade)),
                                        me.rotation * Vec3(0.0F, 1.0F, 0.0F));
    if (std::abs(grade) > me.build.grade + 0.15F || !feeler.fits(middle, end, facing)) {
      return false;
    }
    middle = end;
  }
  return true;
}

}  // namespace

Motion stand_still(const Traveller& me) {
  // At a crawl, a pedal would drive it the other way.
  const float speed = me.speed();
  return std::abs(speed) > 1.2F ? Motion{.pedal = -std::copysign(0.8F, speed)}
                                : Motion{.handbrake = true};
}

Motion Steering::walk(const Traveller& me, const Trail& trail, float speed) {
  const Vec3 way(trail.at(0.5F + 0.12F * speed).position - me.position);
  const bool hindered = glm::length(from_above(me.velocity)) < 0.25F * speed;
  seconds_still_ = hindered ? seconds_still_ + tick_seconds : 0.0F;
  if (seconds_still_ > stuck_seconds) {
    seconds_still_ = 0.0F;
    failed_ = true;
  }
  // Stepping to either side in turn gets it off a corner.
  const float sidestep = seconds_still_ < 0.4F ? 0.0F : (seconds_still_ < 1.0F ? 1.5F : -1.5F);
  const Vec2 heading = glm::normalize(heading_of(way) + right_of(heading_of(way)) * sidestep);
  return {.velocity = at_height(heading * speed, 0.0F)};
}

void Steering::start_backing(const Traveller& me) {
  constexpr int most_shunts = 6;
  if (flat_distance(me.position, shunting_at_) > 3.0F * me.build.half_length + 6.0F) {
    shunting_at_ = me.position;
    shunts_ = 0;
  }
  failed_ = ++shunts_ % most_shunts == 0 || (shunts_ > 1 && seconds_still_ > stuck_seconds);
  backing_ = true;
  turned_at_ = me.position;
  seconds_still_ = effort_ = 0.0F;
  dodge_.reset();
}

Motion Steering::back_up(const Traveller& me, const Aim& aim, const Feeler& feeler) {
  const float steer = std::clamp(-3.0F * aim.angle, -1.0F, 1.0F);
  const float backed = flat_distance(me.position, turned_at_);
  const float least = 2.5F + 0.7F * static_cast<float>(shunts_ % 4);
  const bool lined_up =
      std::abs(aim.curvature) < 0.6F * sharpest_curvature(me) && std::abs(aim.angle) < 0.7F;
  const bool no_room =
      ticks_ % feeling_period == 0 && !has_room(me, steer * sharpest_curvature(me),
                                                -0.6F + 0.4F * std::min(me.speed(), 0.0F), feeler);
  seconds_still_ = std::abs(me.speed()) < 0.3F ? seconds_still_ + tick_seconds : 0.0F;
  if (no_room || (lined_up && backed > least) || backed > least + me.build.turning_radius ||
      seconds_still_ > stuck_seconds) {
    backing_ = false;
    seconds_still_ = 0.0F;
    seconds_barging_ = backed < 0.4F ? 2.0F : 0.0F;
  }
  const float push = 0.3F - 1.5F * me.facing().y + 0.3F * (shunting_speed + me.speed());
  // The wheels stay straight until it has stopped going forwards.
  return {.pedal = -std::clamp(push, 0.0F, 1.0F),
          .steer = me.speed() > 0.5F || me.build.gait == Build::Gait::tracks ? 0.0F : steer};
}

void Steering::feel_ahead(const Traveller& me, const Aim& aim, const Feeler& feeler) {
  const float sharpest = sharpest_curvature(me);
  const float wanted = std::clamp(aim.curvature, -sharpest, sharpest);
  const float stopping = 0.7F + 0.45F * std::max(0.0F, me.speed());
  dodge_.reset();
  if (std::abs(aim.angle) < 1.0F) {
    for (const float share : {0.0F, 0.35F, -0.35F, 0.7F, -0.7F, 1.2F, -1.2F}) {
      const float tried = std::clamp(wanted + share * sharpest, -sharpest, sharpest);
      if (has_room(me, tried, stopping + 1.5F, feeler)) {
        dodge_ = share == 0.0F ? std::nullopt : std::optional(tried);
        return;
      }
    }
  }
  if (has_room(me, wanted, stopping, feeler)) {
    dodge_ = wanted;
  } else {
    start_backing(me);
  }
}

Motion Steering::drive(const Traveller& me, const Aim& aim, float speed) {
  const float off_course = std::max(std::abs(aim.angle), 0.01F);
  const float curvature = dodge_.value_or(aim.curvature);
  float steer = std::atan(curvature * me.wheelbase) / std::max(me.steer_limit, 0.01F);
  speed = std::min(speed, shunting_speed * std::max(1.0F, 0.8F / (off_course * off_course)));
  speed = dodge_ ? std::min(speed, 1.3F * shunting_speed) : speed;
  if (me.build.gait == Build::Gait::tracks) {
    steer = 2.5F * aim.angle;
    if (off_course > 0.7F) {  // It turns on the spot.
      seconds_still_ += tick_seconds / 6.0F;
      return {.pedal = stand_still(me).pedal, .steer = std::copysign(1.0F, steer)};
    }
  }
  seconds_still_ = me.speed() < 0.3F ? seconds_still_ + tick_seconds : 0.0F;
  const float lack = speed - me.speed();
  effort_ = std::clamp(effort_ + 0.2F * std::clamp(lack, -2.0F, 1.0F) * tick_seconds, 0.0F,
                       lack > 3.0F ? std::max(effort_, 0.2F) : 0.8F);
  const float push = effort_ + 1.2F * me.facing().y + 0.3F * lack;
  return {.pedal = std::clamp(push, me.speed() > 1.5F ? -1.0F : 0.0F, 1.0F),
          .steer = me.speed() < -0.5F ? 0.0F : std::clamp(steer, -1.0F, 1.0F)};
}

Motion Steering::follow(const Traveller& me, const Trail& trail, float speed,
                        Surroundings& around) {
  ++ticks_;
  if (trail.empty() || (speed < 0.3F && !backing_)) {
    seconds_still_ = 0.0F;
    return stand_still(me);
  }
  if (me.build.walks()) {
    return walk(me, trail, speed);
  }
  // Pure pursuit: the arc from the rear axle through a point of the trail.
  const Vec2 facing = heading_of(me.facing());
  const float to_axle = me.build.gait == Build::Gait::wheels ? me.wheelbase / 2.0F : 0.0F;
  const float reach = 3.7F - to_axle / 2.0F + 0.45F * std::abs(me.speed());
  const Vec2 way = Vec2(from_above(trail.at(reach).position - me.position)) + facing * to_axle;
  Aim aim{std::atan2(cross(facing, way), glm::dot(facing, way)),
          2.0F * cross(facing, way) / std::max(1.0F, glm::dot(way, way))};
  const bool circling = trail.metres_left() < reach && me.build.turning_radius > 0.0F &&
                        std::abs(aim.curvature) > 1.3F * sharpest_curvature(me);
  if (std::abs(aim.angle) > pi / 2.0F) {
    aim.curvature = std::copysign(sharpest_curvature(me), aim.angle);
  }
  const Feeler feeler = around.feeler(me.build, [](Hindrance hindrance, float /*speed*/) {
    return hindrance != Hindrance::person;
  });
  seconds_barging_ -= tick_seconds;
  if (!backing_ && (seconds_still_ > stuck_seconds ||
                    (circling && seconds_barging_ < 0.0F && me.speed() < 1.2F * shunting_speed))) {
    start_backing(me);
  }
  if (me.speed() > feeling_speed || seconds_barging_ > 0.0F || me.build.turning_radius == 0.0F) {
    dodge_.reset();
  } else if (!backing_ && ticks_ % feeling_period == 0) {
    feel_ahead(me, aim, feeler);
  }
  return backing_ ? back_up(me, aim, feeler) : drive(me, aim, speed);
}

}  // namespace sprawl::navigation
