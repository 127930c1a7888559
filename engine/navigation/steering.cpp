#include "navigation/steering.hpp"

#include <algorithm>

#include "scene/tick.hpp"

namespace sprawl::navigation {
namespace {

constexpr float shunting_speed = 3.0F;  ///< Metres a second.
constexpr float feeling_speed = 7.0F;   ///< Metres a second, above which it trusts the trail.
constexpr int feeling_period = 4;       ///< Ticks.
constexpr float stuck_seconds = 1.2F;
constexpr float least_room = 0.25F;     ///< Metres, at which it changes direction.
constexpr float wheel_seconds = 0.35F;  ///< For which it waits then, while the wheels swing over.

float sharpest_curvature(const Traveller& me) {
  return 1.0F / std::max(me.build.turning_radius, 1.0F);
}

/// A body laid on the ground as a plank would lie. Nothing if an end is over a brink.
std::optional<std::pair<DVec3, Quat>> lie_at(const DVec3& near, const Vec2& heading, float way,
                                             const Traveller& me, const Feeler& feeler) {
  const float half = me.build.half_length;
  std::array<double, 3> heights{};  // Under its tail, middle and nose.
  for (int end = -1; end <= 1; ++end) {
    const Vec3 offset = at_height(heading, me.facing().y) * (static_cast<float>(end) * half);
    const std::optional<Foothold> ground = feeler.ground(near + DVec3(offset), 1.3F);
    const bool firm = ground && ground->afloat == (me.build.gait == Build::Gait::hull);
    if (!firm && static_cast<float>(end) == way) {
      return std::nullopt;
    }
    heights[end + 1] = firm ? ground->position.y : near.y + offset.y;
  }
  const auto grade = static_cast<float>(heights[2] - heights[0]) / (2.0F * half);
  if (std::abs(grade) > std::max(me.build.grade + 0.1F, std::abs(me.facing().y) + 0.05F)) {
    return std::nullopt;
  }
  return std::pair(
      at_height(from_above(near), std::max(heights[1], (heights[0] + heights[2]) / 2.0)),
      glm::quatLookAt(glm::normalize(at_height(heading, grade)),
                      me.rotation * Vec3(0.0F, 1.0F, 0.0F)));
}

/// How many of `metres` its body can go along an arc, which is backwards if they are negative.
float room_along(const Traveller& me, float curvature, float metres, const Feeler& feeler) {
  const int parts = static_cast<int>(std::ceil(std::abs(metres) / 1.2F));
  const float stride = metres / static_cast<float>(parts);
  const float to_axle = me.wheelbase / 2.0F;
  const float turn = curvature * stride;
  Vec2 heading = heading_of(me.facing());
  DVec3 middle = me.position;
  for (int part = 0; part < parts; ++part) {
    const float done = std::abs(stride) * static_cast<float>(part);
    const Vec2 turned = heading * std::cos(turn) + right_of(heading) * std::sin(turn);
    const Vec2 halfway = glm::normalize(heading + turned);
    const Vec3 move =
        at_height(halfway * stride + (turned - heading) * to_axle, me.facing().y * stride);
    const auto lie = lie_at(middle + DVec3(move), halfway, std::copysign(1.0F, metres), me, feeler);
    if (!lie) {
      return done;
    }
    if (const std::optional<Blocker> met = feeler.sweep_body(middle, lie->first, lie->second)) {
      return done + met->distance;
    }
    middle = lie->first;
    heading = turned;
  }
  return std::abs(metres);
}

/// Metres a second, from which it stops just short.
float speed_for(float room) {
  return std::max(0.7F, std::sqrt(3.5F * std::max(0.0F, room - least_room)));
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
  // Sliding to and fro along a wall is no progress either.
  constexpr float patience = 3.0F;  // Seconds.
  seconds_walked_ += tick_seconds;
  if (seconds_walked_ > patience) {
    failed_ = failed_ || flat_distance(me.position, walked_from_) < std::min(0.5F * speed, 1.0F);
    seconds_walked_ = 0.0F;
    walked_from_ = me.position;
  }
  // Stepping to either side in turn gets it off a corner.
  const float sidestep = seconds_still_ < 0.4F ? 0.0F : (seconds_still_ < 1.0F ? 1.5F : -1.5F);
  const Vec2 heading = glm::normalize(heading_of(way) + right_of(heading_of(way)) * sidestep);
  return {.velocity = at_height(heading * speed, 0.0F)};
}

void Steering::start_backing(const Traveller& me, const Aim& aim) {
  constexpr int most_shunts = 5;
  constexpr float worthwhile = 0.12F;  // Radians by which a shunt should bring it round.
  const bool elsewhere =
      flat_distance(me.position, shunting_at_) > 3.0F * me.build.half_length + 6.0F;
  if (elsewhere || std::abs(aim.angle) < best_angle_ - worthwhile) {
    shunting_at_ = me.position;
    best_angle_ = std::abs(aim.angle);
    shunts_ = 0;
  }
  ++shunts_;
  failed_ = shunts_ % most_shunts == 0 || (shunts_ > 2 && seconds_still_ > stuck_seconds);
  backing_ = true;
  forcing_ = seconds_still_ > stuck_seconds;
  backs_straight_ = false;
  turned_at_ = me.position;
  turning_ = std::copysign(1.0F, aim.angle);
  turning_round_ = shunts_ < 4;
  seconds_still_ = effort_ = 0.0F;
  seconds_waiting_ = wheel_seconds;
  felt_speed_ = shunting_speed;
  dodge_.reset();
}

Motion Steering::back_up(const Traveller& me, const Aim& aim, const Feeler& feeler) {
  const float backed = flat_distance(me.position, turned_at_);
  // It keeps turning the way it was, even if the aim swings past its tail.
  float steer = std::abs(aim.angle) > 1.0F ? -turning_ : std::clamp(-3.0F * aim.angle, -1.0F, 1.0F);
  if (forcing_ && shunts_ > 2 && backed < 0.5F) {  // One that is wedged tries each way in turn.
    steer = static_cast<float>(shunts_ % 3 - 1);
  }
  const float least = 2.0F + 0.7F * static_cast<float>(shunts_ % 4);
  const bool lined_up =
      std::abs(aim.curvature) < 0.6F * sharpest_curvature(me) && std::abs(aim.angle) < 0.7F;
  bool no_room = false;
  if (ticks_ % feeling_period == 0 && !(forcing_ && backed < 1.0F)) {
    float room = room_along(me, steer * sharpest_curvature(me), -2.4F, feeler);
    // With a post beside it, it has to get clear before it can turn.
    backs_straight_ = room < least_room && (backs_straight_ || backed < 0.5F);
    room = backs_straight_ ? room_along(me, 0.0F, -2.4F, feeler) : room;
    felt_speed_ = speed_for(room);
    no_room = room < least_room;
  }
  seconds_still_ = std::abs(me.speed()) < 0.3F ? seconds_still_ + tick_seconds : 0.0F;
  if (no_room || (lined_up && backed > least) || backed > least + me.build.turning_radius ||
      seconds_still_ > stuck_seconds) {
    backing_ = false;
    seconds_still_ = 0.0F;
    seconds_waiting_ = wheel_seconds;
    seconds_barging_ = backed < 0.1F && shunts_ > 2 ? 2.0F : 0.0F;
  }
  const float push =
      0.1F + seconds_still_ / 2.0F - 1.5F * me.facing().y + 0.3F * (felt_speed_ + me.speed());
  return {.pedal = -std::clamp(push, me.speed() < -1.5F ? -1.0F : 0.0F, 1.0F),
          .steer = me.build.gait == Build::Gait::tracks || backs_straight_ ? 0.0F : steer};
}

Motion Steering::retreat(const Traveller& me, const Vec2& way, float speed) {
  const float curvature =
      2.0F * cross(heading_of(me.facing()), way) / std::max(1.0F, glm::dot(way, way));
  const float steer = std::atan(curvature * me.wheelbase) / std::max(me.steer_limit, 0.01F);
  const float lack = std::min(speed, 1.3F * shunting_speed) + me.speed();
  seconds_still_ = std::abs(me.speed()) < 0.3F ? seconds_still_ + tick_seconds : 0.0F;
  return {.pedal = -std::clamp(0.1F - 1.5F * me.facing().y + 0.3F * lack,
                               me.speed() < -1.5F ? -1.0F : 0.0F, 1.0F),
          .steer = me.speed() > 0.5F ? 0.0F : std::clamp(steer, -1.0F, 1.0F)};
}

void Steering::consider_retreat(const Traveller& me, const Aim& aim, const Trail& trail,
                                const Feeler& feeler) {
  if (retreating_ && seconds_still_ > stuck_seconds) {
    seconds_still_ = 0.0F;
    seconds_barging_ = 1.5F;
    failed_ = true;
  }
  const bool behind = std::abs(aim.angle) > (retreating_ ? 1.7F : (turning_round_ ? 0.9F : 2.2F));
  const bool close = trail.metres_left() < 2.5F * me.build.turning_radius;
  // Once it has begun to turn, the width across it says nothing.
  turning_round_ =
      behind && (!close || turning_round_) && shunts_ < 4 &&
      (turning_round_ || feeler.has_room_to_turn(me.position, heading_of(me.facing())));
  if (retreating_ && flat_distance(me.position, shunting_at_) > 2.0F * me.build.half_length) {
    shunts_ = 0;
  }
  retreating_ = behind && std::abs(aim.angle) > 1.7F && !turning_round_ && seconds_barging_ <= 0.0F;
  backing_ = backing_ && !retreating_;
}

void Steering::feel_ahead(const Traveller& me, const Aim& aim, const Feeler& feeler) {
  const float sharpest = sharpest_curvature(me);
  const float wanted = std::clamp(aim.curvature, -sharpest, sharpest);
  const float enough = 2.4F + 0.45F * std::max(0.0F, me.speed());
  dodge_.reset();
  const float room = room_along(me, wanted, enough, feeler);
  felt_speed_ = room < enough ? speed_for(room) : no_limit;
  if (room < enough && std::abs(aim.angle) < 1.0F) {
    for (const float share : {0.35F, -0.35F, 0.7F, -0.7F, 1.2F, -1.2F}) {
      const float tried = std::clamp(wanted + share * sharpest, -sharpest, sharpest);
      if (room_along(me, tried, enough, feeler) >= enough) {
        dodge_ = tried;
        felt_speed_ = 1.3F * shunting_speed;
        return;
      }
    }
  }
  if (room < least_room) {
    start_backing(me, aim);
  }
}

Motion Steering::drive(const Traveller& me, const Aim& aim, float speed) {
  const float off_course = std::max(std::abs(aim.angle), 0.01F);
  const float curvature = dodge_.value_or(aim.curvature);
  float steer = std::atan(curvature * me.wheelbase) / std::max(me.steer_limit, 0.01F);
  speed = std::min(speed, shunting_speed * std::max(1.0F, 0.8F / (off_course * off_course)));
  speed = std::min(speed, felt_speed_);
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
  const float push = effort_ + seconds_still_ / 2.0F + 1.2F * me.facing().y + 0.3F * lack;
  return {.pedal = std::clamp(push, me.speed() > 1.5F ? -1.0F : 0.0F, 1.0F),
          .steer = me.speed() < -0.5F ? 0.0F : std::clamp(steer, -1.0F, 1.0F)};
}

Motion Steering::manoeuvre(const Traveller& me, const Aim& aim, bool circling, float speed,
                           const Feeler& feeler) {
  if (!backing_ && (seconds_still_ > stuck_seconds ||
                    (circling && seconds_barging_ < 0.0F && me.speed() < 1.2F * shunting_speed))) {
    start_backing(me, aim);
  }
  if (!backing_ &&
      (me.speed() > feeling_speed || seconds_barging_ > 0.0F || me.build.turning_radius == 0.0F)) {
    dodge_.reset();
    felt_speed_ = seconds_barging_ > 0.0F ? shunting_speed : no_limit;
  } else if (!backing_ && ticks_ % feeling_period == 0) {
    feel_ahead(me, aim, feeler);
  }
  Motion motion = backing_ ? back_up(me, aim, feeler) : drive(me, aim, speed);
  if (seconds_waiting_ > 0.0F && me.build.gait == Build::Gait::wheels) {
    seconds_waiting_ -= tick_seconds;
    seconds_still_ = 0.0F;
    const float steer = motion.steer;
    motion = stand_still(me);
    motion.steer = steer;
  }
  return motion;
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
  if (std::abs(aim.angle) > 0.9F && !circling) {
    aim.curvature = std::copysign(sharpest_curvature(me), aim.angle);
  }
  const Feeler feeler = around.feeler(me.build, [](Hindrance hindrance, float /*speed*/) {
    return hindrance != Hindrance::person;
  });
  seconds_barging_ -= tick_seconds;
  if (me.build.gait == Build::Gait::wheels && ticks_ % feeling_period == 0) {
    consider_retreat(me, aim, trail, feeler);
  }
  if (retreating_) {
    return retreat(me,
                   Vec2(from_above(trail.at(reach + 2.0F * to_axle).position - me.position)) +
                       facing * to_axle,
                   speed);
  }
  return manoeuvre(me, aim, circling, speed, feeler);
}

}  // namespace sprawl::navigation
