// What a driver sees of the things that the lanes do not list: people, real vehicles and wrecks,
// and the room that another driver has taken to get round one.
#include <algorithm>

#include "population/traffic/flow.hpp"

namespace sprawl::traffic {
namespace {

constexpr float path_step = 2.0F;    ///< Metres.
constexpr float widest_look = 7.0F;  ///< Metres to either side of the lane.
constexpr float headroom = 2.5F;     ///< Metres above or below it.
constexpr float clearance = 0.2F;    ///< Metres beside the car.
constexpr float foresight = 1.5F;    ///< Seconds for which it expects a thing to keep moving.

}  // namespace

std::optional<Flow::Sighting> Flow::sight(const Motorist& car, const Obstacle& obstacle) const {
  std::size_t nearest = 0;
  double least = std::numeric_limits<double>::max();
  for (std::size_t index = 0; index + 1 < path_.size(); ++index) {
    const DVec2 apart = from_above((path_[index] + path_[index + 1]) / 2.0 - obstacle.foot);
    if (glm::dot(apart, apart) < least) {
      least = glm::dot(apart, apart);
      nearest = index;
    }
  }
  const Vec3 to_foot = obstacle.foot - path_[nearest];
  const Vec2 step = from_above(path_[nearest + 1] - path_[nearest]);
  if (std::sqrt(least) > widest_look + obstacle.half_size.x || std::abs(to_foot.y) > headroom ||
      glm::length(step) < 0.01F) {
    return std::nullopt;
  }
  const Vec2 ahead = glm::normalize(step);
  const Vec2 turned(std::abs(glm::dot(ahead, obstacle.axis)),
                    std::abs(cross(ahead, obstacle.axis)));
  const float half_length = glm::dot(turned, obstacle.half_size);
  const float half_width = turned.y * obstacle.half_size.x + turned.x * obstacle.half_size.y;
  const float along =
      static_cast<float>(nearest) * path_step + glm::dot(ahead, from_above(to_foot));
  const float aside = cross(ahead, from_above(to_foot));
  if (along + half_length < -car.model->half_length) {
    return std::nullopt;
  }
  return Sighting{along - half_length,
                  along + half_length,
                  aside - half_width,
                  aside + half_width,
                  glm::dot(ahead, obstacle.velocity),
                  glm::length(obstacle.velocity) < 0.3F,
                  obstacle.patience};
}

/// What is beside the car, or behind its middle, no longer is.
bool Flow::in_the_way(const Motorist& car, const Sighting& seen, float aside) {
  const float reach =
      car.model->half_width + (seen.near > car.model->half_length ? clearance : -clearance);
  return seen.near + seen.far > car.model->half_length && seen.left < aside + reach &&
         seen.right > aside - reach;
}

Flow::Hindrance Flow::zone_ahead(const Motorist& car) const {
  Hindrance nearest;
  for (const Motorist* other : zoned_) {
    if (other == &car || glm::distance(other->zone.front(), path_.front()) > 200.0) {
      continue;
    }
    float gap = endless;
    for (const DVec3& place : other->zone) {
      const auto seen =
          sight(car, {.foot = place, .half_size = Vec2(0.8F * other->model->half_width)});
      if (seen && in_the_way(car, *seen, car.detour.aside_at(car.odometer + seen->near))) {
        gap = std::min(gap, seen->near - car.model->half_length);
      }
    }
    // One that is in it already, or cannot stop, had better leave it.
    const float needed = other->zone_pending ? car.speed * car.speed / (2.0F * braking) : 0.0F;
    if (gap >= needed && (car.zone.empty() || car.zone_pending)) {
      nearest.gap = std::min(nearest.gap, gap);
    }
  }
  return nearest;
}

void Flow::look_out(Motorist& car, Prospect& prospect) {
  const float range = sight_of(car);
  obstacles_.clear();
  sightings_.clear();
  surroundings_.find_obstacles(car, car.lane_point(range / 2.0F), range / 2.0F + widest_look,
                               obstacles_);
  if (obstacles_.empty() && zoned_.empty()) {
    return;
  }
  path_.clear();
  for (int index = 0; static_cast<float>(index) * path_step < range; ++index) {
    path_.push_back(car.lane_point(static_cast<float>(index) * path_step));
  }
  prospect.zone = zone_ahead(car);

  const auto consider = [&](const Sighting& seen) {
    const float aside = car.detour.aside_at(car.odometer + (seen.near + seen.far) / 2.0F);
    // What comes towards it takes its share of the gap.
    const float gap = (seen.near - car.model->half_length) * (seen.speed < -2.0F ? 0.5F : 1.0F);
    if (in_the_way(car, seen, aside) && gap < prospect.obstacle.gap) {
      prospect.obstacle = {gap, std::max(seen.speed, 0.0F)};
      prospect.blocker = seen.standing ? std::optional(seen) : std::nullopt;
    }
  };
  for (Obstacle& obstacle : obstacles_) {
    const std::optional<Sighting> seen = sight(car, obstacle);
    if (seen) {
      consider(sightings_.emplace_back(*seen));
    }
    const float speed = glm::length(obstacle.velocity);
    if (speed < 0.3F || (seen && std::abs(seen->speed) > 0.8F * speed)) {
      continue;
    }
    // It crosses the way, so the driver minds where it will be.
    for (int stage = 0; stage < 3; ++stage) {
      obstacle.foot += at_height(obstacle.velocity * (foresight / 3.0F), 0.0F);
      if (const std::optional<Sighting> later = sight(car, obstacle);
          later && later->near > car.model->half_length + 0.5F * car.speed) {
        consider(*later);
      }
    }
  }
}

}  // namespace sprawl::traffic
