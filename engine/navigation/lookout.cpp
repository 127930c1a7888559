#include "navigation/lookout.hpp"

#include <algorithm>

#include "scene/tick.hpp"

namespace sprawl::navigation {
namespace {

constexpr float crawl = 2.5F;  ///< Metres a second, in the tightest bend.

float stride_of(const Build& build) {
  return build.walks() ? 1.0F : 3.0F;
}

/// The speed from which it can slow to `speed` in that distance.
float slowing_to(float speed, float metres, const Traveller& me) {
  return std::sqrt(speed * speed + 2.0F * me.braking * std::max(0.0F, metres));
}

float free_speed(const Traveller& me, const Goal& goal, const Trail& trail) {
  constexpr float slight = 1e-4F;
  constexpr float hurry = 1.7F;    // Times the speed limit.
  constexpr float ramming = 9.0F;  // Metres a second more than the target.
  const float left = trail.metres_left();
  const float fleeing = glm::dot(from_above(goal.velocity), trail.heading_at(left));
  const float delay = 0.2F * std::max(0.0F, me.speed());  // Metres, before the brakes bite.
  float safe = slowing_to(std::max(0.0F, fleeing) + (goal.ram ? ramming : 0.0F), left - delay, me);
  safe = left > 0.2F ? std::max(safe, 1.0F) : safe;
  for (int point = 0; slowing_to(0.0F, 2.0F * point - delay, me) < safe && point < 100; ++point) {
    const float ahead = std::min(2.0F * point, left);
    const float limit = trail.at(ahead).speed_limit * (goal.chase ? hurry : 1.0F);
    float there = goal.speed > 0.0F ? goal.speed : (limit > 0.0F ? limit : me.usual_speed);
    if (goal.chase && goal.speed == 0.0F && !me.build.walks()) {
      there = std::max(there, fleeing + 5.0F);
    }
    if (!me.build.walks()) {
      const float bend = std::max({slight, trail.bend_at(ahead), trail.crest_at(ahead)});
      there = std::min(there, std::max(crawl, std::sqrt(me.cornering / bend)));
    }
    safe = std::min(safe, slowing_to(there, ahead - delay - 1.0F, me));
  }
  return safe;
}

/// Its distance is along the trail, from the traveller's middle.
std::optional<Blocker> first_on(const Trail& trail, float metres, const Traveller& me,
                                const Feeler& feeler) {
  const float stride = stride_of(me.build);
  const float margin = me.build.walks() ? 0.05F : 0.15F;
  const int count = static_cast<int>(std::ceil(std::min(metres, trail.metres_left()) / stride));
  for (int index = 0; index < count; ++index) {
    const float from = static_cast<float>(index) * stride;
    if (std::optional<Blocker> met =
            feeler.sweep(trail.at(from).position, trail.at(from + stride).position, margin)) {
      met->distance += from + me.build.half_width / 2.0F;
      return met;
    }
  }
  return std::nullopt;
}

/// Metres ahead at which the planned line is free again, and stays so for a while.
float end_of_queue(const Trail& trail, float metres, const Traveller& me, const Feeler& feeler) {
  constexpr float longest = 70.0F;  // Metres.
  const float stride = stride_of(me.build);
  float end = metres + stride;
  for (float ahead = metres; ahead < std::min(end + 5.0F * me.build.half_length, longest);) {
    const DVec3 from = trail.at(ahead).planned;
    ahead += stride;
    end = feeler.sweep(from, trail.at(ahead).planned, 0.2F) ? ahead + stride : end;
  }
  return end;
}

bool is_open(const Trail::Swerve& swerve, const Trail& trail, const Traveller& me,
             const Feeler& feeler) {
  const float stride = stride_of(me.build);
  const float end = std::min(swerve.end + swerve.ramp, trail.metres_left());
  std::optional<Foothold> at = feeler.ground(me.position, 1.7F);
  for (int index = 1; at && static_cast<float>(index) * stride < end; ++index) {
    const DVec3 next = trail.swerved(swerve, static_cast<float>(index) * stride);
    at = feeler.step(*at, from_above(next), me.build.walks() ? 0.1F : 0.3F);
  }
  return at.has_value();
}

/// Bends the trail past what lies `distance` ahead, and keeps it out until `end`.
bool swerve_past(float distance, float end, Trail& trail, const Traveller& me,
                 const Feeler& feeler) {
  constexpr float kerb_cost = 4.0F;  // Metres to the side that are worth it to stay on the road.
  const Vec2 aside(from_above(me.position - trail.at(0.0F).planned));
  Trail::Swerve swerve{.from = glm::dot(aside, right_of(trail.heading_at(0.0F))),
                       .ramp = std::clamp(distance - me.build.half_length, stride_of(me.build),
                                          4.0F * me.build.half_length + std::abs(me.speed())),
                       .end = end};
  if (end + swerve.ramp / 2.0F > trail.metres_left()) {
    return false;
  }
  std::vector<std::pair<float, float>> choices;
  for (const float widths : {0.0F, 1.0F, -1.0F, 1.7F, -1.7F, 2.4F, -2.4F, 3.3F, -3.3F}) {
    swerve.offset = widths * (me.build.half_width + 0.7F);
    const DVec3 beside = trail.swerved(swerve, std::max(distance, swerve.ramp));
    if (const std::optional<Foothold> ground = feeler.ground(beside, 2.0F)) {
      const bool kerb = !me.build.walks() && ground->position.y > beside.y + 0.08;
      choices.emplace_back(std::abs(swerve.offset - swerve.from / 2.0F) + (kerb ? kerb_cost : 0.0F),
                           swerve.offset);
    }
  }
  std::ranges::stable_sort(choices, {}, [](const auto& choice) { return choice.first; });
  for (const auto& [cost, offset] : choices) {
    swerve.offset = offset;
    if (is_open(swerve, trail, me, feeler)) {
      trail.take(swerve);
      return true;
    }
  }
  return false;
}

/// There is no ground beyond the active sectors.
bool nears_horizon(const Trail& trail, const Traveller& me, const PhysicsWorld& physics) {
  const float stopping =
      2.0F + 2.0F * me.build.half_length + me.speed() * me.speed() / (1.5F * me.braking);
  return !physics.has_sector(Sector::containing(from_above(trail.at(stopping).position)));
}

/// Seconds for which it waits before it tries to pass.
float patience(Hindrance hindrance, const Traveller& me, const Goal& goal) {
  if (goal.chase || me.build.walks() || hindrance == Hindrance::thing) {
    return 0.0F;
  }
  return hindrance == Hindrance::traffic ? 20.0F : 3.0F;
}

}  // namespace

void Lookout::look(const Traveller& me, const Goal& goal, Wayfinder& wayfinder,
                   Surroundings& around, bool& may_swerve) {
  Trail& trail = wayfinder.trail();
  safe_speed_ = trail.empty() ? 0.0F : free_speed(me, goal, trail);
  if (!trail.empty() && nears_horizon(trail, me, around.physics)) {
    safe_speed_ = 0.0F;
    wayfinder.note_horizon();
  }
  if (wayfinder.wants_halt()) {  // It steers until it is slow.
    safe_speed_ = std::min(safe_speed_, me.speed() > crawl ? 1.0F : 0.0F);
    return;
  }
  looks_to_next_try_ = std::max(0, looks_to_next_try_ - 1);
  const float gap = me.build.half_length + (me.build.walks() ? 0.4F : 5.5F);  // Room to pull out.
  const float pace = std::max(safe_speed_, me.speed());
  const float range = gap + 2.0F + pace * (0.6F + pace / (2.0F * me.braking));
  const std::optional<Blocker> met =
      first_on(trail, range, me, around.feeler(me.build, [](Hindrance hindrance, float /*speed*/) {
        return hindrance != Hindrance::map;
      }));
  if (!met) {
    seconds_held_up_ = 0.0F;
    return;
  }
  const Hindrance hindrance = around.judge(*met);
  const float onward = glm::dot(from_above(met->velocity), trail.heading_at(met->distance));
  const bool stands = glm::length(met->velocity) < standstill;
  const bool oncoming = onward < -0.7F * std::max(standstill, glm::length(met->velocity));
  const bool dawdles = (goal.chase || me.build.walks()) && onward < 0.75F * safe_speed_;
  seconds_held_up_ = stands ? seconds_held_up_ + period * tick_seconds : 0.0F;
  const bool due = (stands || oncoming || dawdles) && looks_to_next_try_ == 0 &&
                   (oncoming || seconds_held_up_ >= patience(hindrance, me, goal));
  if (due && std::exchange(may_swerve, false)) {
    looks_to_next_try_ = 4;
    const Feeler all = around.feeler(me.build, [](Hindrance, float) { return true; });
    const float catching_up = safe_speed_ / std::max(safe_speed_ - std::max(onward, 0.0F), 0.1F);
    const float end = end_of_queue(trail, met->distance, me, all) + me.build.half_length;
    if (swerve_past(met->distance, std::min(end * std::max(catching_up, 1.0F), 90.0F), trail, me,
                    all)) {
      return;
    }
    // Traffic may move on, so it is planned round only after a wait.
    const bool lasting =
        hindrance == Hindrance::person ? me.build.walks() : seconds_held_up_ > 2.0F;
    if (stands && (lasting || hindrance == Hindrance::thing)) {
      wayfinder.go_round(met->distance - stride_of(me.build));
    }
  }
  const float closer = hindrance == Hindrance::person && !me.build.walks() ? 3.5F : 0.0F;
  const float room = met->distance + closer - gap - 0.3F * std::max(0.0F, me.speed());
  const float following = std::max(0.0F, onward);
  const float behind =
      room > 0.0F ? slowing_to(following, room, me) : following * gap / (gap - 2.0F * room);
  // A chaser noses through a crowd, too slowly to knock anyone down.
  safe_speed_ = std::min(safe_speed_, std::max(behind, closer > 0.0F && goal.chase ? 1.2F : 0.0F));
  if (seconds_held_up_ > patience(hindrance, me, goal) + 8.0F) {
    seconds_held_up_ = patience(hindrance, me, goal);
    wayfinder.note_setback();
  }
}

}  // namespace sprawl::navigation
