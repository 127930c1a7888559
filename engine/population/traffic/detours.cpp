// Getting round what stands in the way, or turning back where that cannot be done. The car stays on
// its lane's list meanwhile, and keeps others out of the room that it uses with a zone.
#include <algorithm>

#include "population/traffic/flow.hpp"

namespace sprawl::traffic {
namespace {

constexpr float widest_detour = 5.0F;  ///< Metres.
constexpr float passing_gap = 0.45F;   ///< Metres.
constexpr float zone_step = 2.0F;      ///< Metres.
// Seconds of being blocked.
constexpr float honk_after = 5.0F;
constexpr float claim_after = 4.0F;  ///< It has the oncoming cars stop for it.
constexpr float claim_cycle =
    14.0F;  ///< It lets them go again, in case they are what it waits for.
constexpr float give_up_after = 8.0F;  ///< Where there is no way round.

Spot beside_lane(const Motorist& car, const Detour& detour, double odometer) {
  Spot spot = car.lane_spot(static_cast<float>(odometer - car.odometer));
  spot.position +=
      at_height(right_of(from_above(spot.direction)) * detour.aside_at(odometer), 0.0F);
  return spot;
}

std::vector<DVec3> zone_of(const Motorist& car, const Detour& detour) {
  std::vector<DVec3> zone;
  const double reach = car.model->half_length;
  for (int index = 0; detour.start + index * zone_step < detour.end + reach; ++index) {
    // The nose is still out when the middle is nearly back.
    const double at = detour.start + index * zone_step;
    Detour wider = detour;
    wider.back += reach;
    wider.end += reach;
    if (std::abs(wider.aside_at(at)) > 0.5F) {
      zone.push_back(beside_lane(car, wider, at).position);
    }
  }
  return zone;
}

}  // namespace

/// It stays out for as long as the next thing on the lane leaves no room to come back in.
Detour Flow::detour_at(const Motorist& car, const Sighting& blocker, float aside) const {
  const float half = car.model->half_length;
  const float ramp = std::max(half + 2.0F, 2.2F * std::abs(aside));
  float far = blocker.far;
  for (bool grown = true; std::exchange(grown, false);) {
    for (const Sighting& seen : sightings_) {
      if (seen.standing && seen.far > far && seen.near < far + car.need() + 2.0F * ramp &&
          in_the_way(car, seen, 0.0F)) {
        far = seen.far;
        grown = true;
      }
    }
  }
  const double out = car.odometer + std::max(blocker.near - half + 0.5F, 2.5F);
  const double back = std::max(out, car.odometer + far + half - 0.5F);
  const double start =
      car.on_detour() ? car.odometer : std::max(car.odometer, out - ramp - car.speed);
  return {start, out, back, back + ramp, car.detour.aside_at(car.odometer), aside};
}

/// The least swerve that clears everything, towards the middle of the road if it can be.
std::optional<Detour> Flow::plan_detour(const Motorist& car, const Sighting& blocker) {
  const float reach = car.model->half_width + passing_gap;
  std::vector<float> options;
  for (const Sighting& seen : sightings_) {
    if (seen.standing) {
      options.insert(options.end(), {seen.left - reach, seen.right + reach});
    }
  }
  std::erase_if(options, [](float aside) { return std::abs(aside) > widest_detour; });
  std::ranges::stable_sort(options, {}, [&](float aside) {
    return std::abs(aside) * (aside * streets_.kerb_side() > 0.6F ? 4.0F : 1.0F);
  });
  for (const float aside : options) {
    Detour detour = detour_at(car, blocker, aside);
    const auto hit = [&](const Sighting& seen) {
      return seen.standing && seen.near < detour.end - car.odometer &&
             in_the_way(car, seen, detour.aside_at(car.odometer + (seen.near + seen.far) / 2.0F));
    };
    bool open = std::ranges::none_of(sightings_, hit);
    for (int index = 0; open && detour.out + index * 3.0 < detour.back + 3.0; ++index) {
      const auto rise =
          surroundings_.footing(*car.model, beside_lane(car, detour, detour.out + index * 3.0));
      open = rise.has_value();
      detour.rise = std::max(detour.rise, rise.value_or(0.0F));
    }
    if (open) {
      return detour;
    }
  }
  return std::nullopt;
}

bool Flow::is_clear(const Motorist& car, std::span<const DVec3> zone) const {
  const auto touches = [&](const DVec3& place, float radius) {
    return std::ranges::any_of(zone, [&](const DVec3& own) {
      return glm::distance(own, place) < radius + car.model->half_width + 0.1F;
    });
  };
  const auto enters = [&](const Motorist* other) {
    if (other == &car || (other->way.front() == car.way.front() && other->along < car.along)) {
      return false;
    }
    const float half = other->model->half_length;
    const float reach = 2.0F * half + other->speed * (0.5F + other->speed / (2.0F * braking));
    for (int metre = 0; static_cast<float>(metre) <= reach; ++metre) {
      if (touches(other->lane_point(other->travelled(now_) - half + static_cast<float>(metre)),
                  0.8F * other->model->half_width)) {
        return true;
      }
    }
    return false;
  };
  const auto overlaps = [&](const Motorist* other) {
    return other != &car && !other->zone_pending &&
           std::ranges::any_of(other->zone, [&](const DVec3& place) {
             return touches(place, other->model->half_width);
           });
  };
  return std::ranges::none_of(zoned_, overlaps) &&
         std::ranges::none_of(
             streets_.near(from_above(zone[zone.size() / 2]), 90.0),
             [&](const Link* link) { return std::ranges::any_of(link->cars, enters); });
}

bool Flow::take_zone(Motorist& car, std::vector<DVec3> zone, bool may_claim) {
  const bool clear = zone.empty() || is_clear(car, zone);
  if (car.on_detour() && !clear) {
    return false;  // It needs the one that it has.
  }
  drop_zone(car);
  if (!zone.empty() && (clear || may_claim)) {
    car.zone = std::move(zone);
    car.zone_pending = !clear;
    zoned_.push_back(&car);
  }
  return clear;
}

void Flow::drop_zone(Motorist& car) {
  if (!car.zone.empty()) {
    std::erase(zoned_, &car);
    car.zone.clear();
  }
  car.zone_pending = false;
}

/// Gives back what it has passed.
void Flow::trim_zone(Motorist& car) {
  if (car.zone.empty() || car.zone_pending) {
    return;
  }
  const Spot spot = car.spot(now_);
  while (car.zone.size() > 1 && glm::dot(Vec3(car.zone.front() - spot.position), spot.direction) <
                                    -car.model->half_length) {
    car.zone.erase(car.zone.begin());
  }
  if (!car.on_detour()) {
    drop_zone(car);
  }
}

void Flow::turn_round(Motorist& car) {
  Link* twin = car.way.front()->twin;
  if (twin == nullptr || car.guest || car.on_detour()) {
    return;
  }
  const Spot from = car.spot(now_);
  const float along = project(*twin, from.position).along;
  if (along + car.model->half_length > twin->stop_line) {
    return;
  }
  const DVec3 across = twin->lane.position_at(along);
  const float aside = cross(from_above(from.direction), Vec2(from_above(across - from.position)));
  const float reach = car.model->half_length;
  const auto is_swept = [&](const Sighting& seen) {
    return seen.standing && seen.near < 4.0F + reach && seen.left < aside + 1.0F &&
           seen.right > aside - 1.0F;
  };
  if (std::ranges::any_of(sightings_, is_swept)) {
    return;
  }
  std::vector<DVec3> zone;
  for (int index = -2; static_cast<float>(index) * zone_step < 4.0F + reach; ++index) {
    zone.push_back(across + DVec3(from.direction * (static_cast<float>(index) * zone_step)));
  }
  zone.push_back(from.position);
  if (!has_gap(*twin, along, *car.model) || !take_zone(car, std::move(zone), !car.fed_up)) {
    return;
  }
  release(car, -endless, std::numeric_limits<double>::max());
  std::erase(car.way.front()->cars, &car);
  car.way = {twin};
  car.behind = {};
  car.along = along;
  car.permitted = 1;
  car.line = -endless;
  car.speed = car.seconds_blocked = car.seconds_still = car.seconds_asking = 0.0F;
  car.fed_up = false;
  car.turnabout = Turnabout{now_, from.position, from.direction};
  enlist(car);
}

void Flow::get_round(Motorist& car, Prospect& prospect) {
  const bool at_dead_end =
      car.speed == 0.0F && (car.fed_up || (car.way.size() == 1 && way_left(car) < 6.0F));
  const bool blocked = prospect.blocker && prospect.leader.gap > prospect.blocker->far &&
                       (prospect.obstacle.gap < 6.0F + 2.5F * car.speed || car.speed < 0.3F);
  const float before = car.seconds_blocked;
  car.seconds_blocked = blocked || at_dead_end ? before + prospect.seconds : 0.0F;
  if (!blocked && !at_dead_end && car.zone_pending) {
    drop_zone(car);
  }
  car.honks = blocked && prospect.blocker->patience > honk_after &&
              car.seconds_blocked > honk_after && car.seconds_blocked < honk_after + 0.5F;
  // It thinks again twice a second.
  if (before > 0.0F && std::floor(2.0F * before) == std::floor(2.0F * car.seconds_blocked)) {
    return;
  }
  if (at_dead_end) {
    turn_round(car);
    return;
  }
  const float waited = blocked ? car.seconds_blocked - prospect.blocker->patience : -1.0F;
  const Line line = line_of(car);
  const bool in_queue = blocked && prospect.blocker->patience > 0.0F &&
                        line.gap < prospect.blocker->far + 10.0F &&
                        car.way[line.turn]->lights.aspect(now_) != Aspect::green;
  if (in_queue) {
    car.seconds_blocked = std::min(car.seconds_blocked, prospect.blocker->patience / 2.0F);
  }
  if (waited < 0.0F || in_queue) {
    return;
  }

  const std::optional<Detour> detour = plan_detour(car, *prospect.blocker);
  const auto length = static_cast<float>(detour ? detour->end - car.odometer : 0.0);
  if (!detour || waited > 3.0F * claim_cycle) {
    if (waited > give_up_after && line.gap < prospect.obstacle.gap && !car.guest &&
        car.random.chance(0.7F)) {
      car.way.resize(line.turn);  // It lies beyond the junction, so another way may be free.
      choose_way(car);
    } else if (waited > give_up_after && car.speed == 0.0F) {
      turn_round(car);
    }
    if (!detour || car.turnabout || (car.way.front()->twin != nullptr && !car.guest)) {
      return;
    }
  }
  const bool may_claim = std::fmod(waited, claim_cycle) > claim_after;
  if (car.zone_pending && !may_claim) {
    drop_zone(car);
  }
  // It must not come to a halt on the wrong side, so it needs room and a way beyond.
  if ((prospect.leader.gap < length && prospect.leader.speed < 1.0F) ||
      (line.gap < length && !ask_for_way(car, line, 0.5F, true)) ||
      !take_zone(car, zone_of(car, *detour), may_claim)) {
    return;
  }
  car.detour = *detour;
  car.seconds_blocked = 0.0F;
  look_out(car, prospect = {.seconds = prospect.seconds, .leader = prospect.leader});
}

}  // namespace sprawl::traffic
