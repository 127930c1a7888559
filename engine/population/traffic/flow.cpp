#include "population/traffic/flow.hpp"

#include <algorithm>
#include <ranges>

#include "scene/tick.hpp"

namespace sprawl::traffic {
namespace {

constexpr int middle_ticks = 6;
constexpr int far_ticks = 60;
constexpr float headway = 1.0F;       ///< Seconds behind the car in front.
constexpr float hard_braking = 8.0F;  ///< Metres a second squared.
constexpr float detour_speed = 5.0F;  ///< Metres a second.
constexpr float fork_length = 9.0F;   ///< Metres after which lanes that start together have parted.
constexpr float room_to_turn = 4.5F;  ///< Metres kept free before a wreck or a dead end.
constexpr float favour_reach = 35.0F;  ///< Metres ahead of a guest, or of a car in its way.
constexpr std::size_t longest_way = 24;

/// The speed from which a car that reacts after `seconds` stops behind something that brakes too.
float safe_speed(float gap, float speed_ahead, float seconds) {
  const float lag = braking * seconds;
  return std::sqrt(lag * lag + speed_ahead * speed_ahead + 2.0F * braking * std::max(gap, 0.0F)) -
         lag;
}

}  // namespace

float usual_density(const Link& link) {
  constexpr std::array cars_a_kilometre{14.0F, 15.0F, 15.0F, 14.0F, 8.0F, 0.5F};  // By `RoadClass`.
  return cars_a_kilometre[std::to_underlying(link.lane->road_class)] / 1000.0F;
}

void Flow::advance(std::uint64_t tick, std::vector<DVec3> foci) {
  now_ = tick;
  foci_ = std::move(foci);
  nearest_focus_ = PointIndex({std::from_range, std::views::transform(foci_, from_above<double>)});
  stepped_nearby_.clear();
  auto& due = due_[tick % due_.size()];
  for (std::unique_ptr<Motorist>& car : due) {
    if (!car->gone) {
      const int ticks = step(*car);
      due_[(tick + ticks) % due_.size()].push_back(std::move(car));
    }
  }
  due.clear();
}

double Flow::remoteness(const DVec2& place) const {
  return std::min<double>(endless, nearest_focus_.nearest(place).distance);
}

Motorist* Flow::find(StableId id) const {
  const auto found = cars_.find(id);
  return found != cars_.end() ? found->second : nullptr;
}

Motorist& Flow::add(StableId id, const Model& model, Link& link, float along) {
  auto made = std::make_unique<Motorist>(Motorist{.id = id,
                                                  .model = &model,
                                                  .random = Random(id),
                                                  .way = {&link},
                                                  .stepped = now_,
                                                  .along = along});
  Motorist& car = *made;
  car.pace = model.is_long() ? 0.85F : car.random.between(0.85F, 1.05F);
  const bool nearby = remoteness(from_above(car.lane_point(0.0F))) < middle_reach;
  const std::uint64_t first_step = now_ + 1 + car.random.below(nearby ? middle_ticks : far_ticks);
  due_[first_step % due_.size()].push_back(std::move(made));
  cars_[id] = &car;
  enlist(car);
  return car;
}

void Flow::remove(Motorist& car) {
  release(car, -endless, std::numeric_limits<double>::max());
  moor(car, nullptr);
  drop_zone(car);
  std::erase(car.way.front()->cars, &car);
  cars_.erase(car.id);
  car.gone = true;
}

void Flow::unload(Tile tile) {
  const auto inside = [&](const Link* link) {
    return link != nullptr && link->lane.id().tile == tile;
  };
  for (const auto& slot : due_) {
    for (const std::unique_ptr<Motorist>& car : slot) {
      if (!car->gone &&
          (std::ranges::any_of(car->way, inside) || std::ranges::any_of(car->behind, inside) ||
           std::ranges::any_of(car->holds, inside, &Motorist::Hold::link) || inside(car->berth))) {
        remove(*car);
      }
    }
  }
  streets_.unload(tile);
}

Motorist& Flow::follow_guest(StableId id, const Model& model, std::vector<Link*> way, float along,
                             float speed) {
  Motorist* car = find(id);
  if (car != nullptr) {
    const auto here = std::ranges::find(car->way, way.front());
    const auto passed = static_cast<std::size_t>(here - car->way.begin());
    const std::size_t settled = std::max(car->permitted, passed + 1) - passed;
    if (here != car->way.end() && settled <= way.size() &&
        std::equal(here, here + static_cast<std::ptrdiff_t>(settled), way.begin())) {
      float metres = std::min(along, way.front()->length - 0.01F) - car->along;
      std::for_each(car->way.begin(), here, [&](const Link* link) { metres += link->length; });
      car->stepped = now_;
      move(*car, metres);
    } else {
      remove(*std::exchange(car, nullptr));
    }
  }
  if (car == nullptr || car->way.front() != way.front()) {
    if (car != nullptr) {
      remove(*car);
    }
    car = &add(id, model, *way.front(), along);
  }
  car->guest = true;
  car->pace = 10.0F;  // Its driver minds the limit.
  car->advised_speed = car->fresh ? endless : car->advised_speed;
  car->way = std::move(way);
  car->speed = std::max(speed, 0.0F);
  return *car;
}

/// Puts it on the list of its first lane.
void Flow::enlist(Motorist& car) {
  Link& link = *car.way.front();
  const auto behind = [&](const Motorist* other) { return place_of(*other) < car.along; };
  link.cars.insert(std::ranges::find_if(link.cars, behind), &car);
  if (car.permitted > 1) {
    return;
  }
  if (!link.in_junction) {
    moor(car, &link);
  } else if (!std::ranges::contains(car.holds, &link, &Motorist::Hold::link)) {
    hold(car, link, car.odometer - car.along);
  }
}

void Flow::move(Motorist& car, float metres) {
  car.along += metres;
  car.odometer += metres;
  while (car.way.size() > 1 && car.along >= car.way.front()->length) {
    Link* left = car.way.front();
    std::erase(left->cars, &car);
    car.along -= left->length;
    car.behind = {left, car.behind[0]};
    car.way.erase(car.way.begin());
    car.permitted = std::max<std::size_t>(car.permitted, 2) - 1;
    car.before_line = std::max<std::size_t>(car.before_line, 2) - 1;
    enlist(car);
  }
  release(car, -endless, car.odometer);
}

/// How far along its lane it is by now. Until its own step has moved it on, that is at most the
/// end.
float Flow::place_of(const Motorist& car) const {
  return std::min(car.along + car.travelled(now_), std::max(car.along, car.way.front()->length));
}

bool Flow::has_gap(const Link& link, float along, const Model& model) const {
  return std::ranges::none_of(link.cars, [&](const Motorist* other) {
    const float ahead = place_of(*other) - along;
    const float apart = model.half_length + other->model->half_length + Motorist::queue_gap;
    return std::abs(ahead) < apart + (ahead < 0.0F ? 1.5F * other->speed : 0.0F);
  });
}

float Flow::sight_of(const Motorist& car) {
  const float speed = car.fresh ? car.way.front()->lane->speed_limit : car.speed;
  return car.model->half_length + 24.0F + speed * (1.5F + speed / (2.0F * braking));
}

/// Metres from its nose.
float Flow::way_left(const Motorist& car) {
  float metres = -car.along - car.model->half_length;
  for (const Link* link : car.way) {
    metres += link->length;
  }
  return metres;
}

/// Favours straight on, busy districts, big roads and those with room.
float Flow::appeal_of(const Motorist& car, Link& from, Link& link) {
  const Link& exit = link.in_junction && !link.next.empty() ? *link.next.front() : link;
  const bool main_road = exit.lane->road_class <= RoadClass::tertiary;
  const float crowding = std::min(1.0F, exit.taken / std::max(exit.room(), 15.0F));
  float appeal = usual_density(exit) * (exit.block->busyness + 1e-3F) * (1.05F - crowding);
  appeal *= std::abs(link.turn) < straight_on ? 3.0F : link.turn > 0.0F ? 1.0F : 0.6F;
  if (car.model->is_long() && (!main_road || std::abs(link.turn) > 2.0F)) {
    appeal *= 0.01F;
  }
  const Outlook outlook = streets_.outlook(link);
  if (outlook == Outlook::blind) {
    return appeal * (main_road ? 0.3F : 1e-3F);
  }
  const bool strands =
      outlook == Outlook::trap || (streets_.is_pocket(link) && !streets_.is_pocket(from));
  return strands ? appeal * 1e-8F : appeal;
}

Link* Flow::choose_next(Motorist& car, Link& from) {
  Link* chosen = from.next.front();
  float total = 0.0F;
  for (Link* link : from.next.size() > 1 ? std::span(from.next) : std::span<Link*>()) {
    const float appeal = appeal_of(car, from, *link);
    total += appeal;
    chosen = car.random.unit() * total <= appeal ? link : chosen;
  }
  return chosen;
}

/// It plans as far as it can see, and then to a road on which it could wait.
void Flow::choose_way(Motorist& car) {
  const float sight = sight_of(car);
  const auto settled = [&] {
    const Link& last = *car.way.back();
    return !last.in_junction && last.room() >= car.need() && way_left(car) > sight;
  };
  while (!car.guest && !settled() && car.way.size() < longest_way &&
         !car.way.back()->next.empty()) {
    car.way.push_back(choose_next(car, *car.way.back()));
  }
}

Flow::Hindrance Flow::leader_of(const Motorist& car) const {
  Hindrance nearest;
  const auto consider = [&](const Link& link, float start, float within) {
    const auto own = std::ranges::find(link.cars, &car);
    const auto ahead =
        std::find_if(std::make_reverse_iterator(own), link.cars.rend(), [&](const Motorist* other) {
          return own != link.cars.end() || start + place_of(*other) > 0.0F;
        });
    if (ahead != link.cars.rend()) {
      Motorist& other = **ahead;
      const float tail = place_of(other) - other.model->half_length;
      if (const float gap = start + tail - car.model->half_length;
          tail < within && gap < nearest.gap) {
        nearest = {gap, other.speed, &other};
      }
    }
  };
  const float sight = sight_of(car);
  float start = -car.along;
  const Link* before = car.behind[0];
  for (const Link* link : car.way) {
    if (start > std::min(sight, nearest.gap + 12.0F)) {
      break;
    }
    consider(*link, start, endless);
    for (const Link* fork :
         before != nullptr ? std::span(before->next) : std::span<Link* const>()) {
      if (fork != link) {
        consider(*fork, start, fork_length);
      }
    }
    start += link->length;
    before = link;
  }
  return nearest;
}

/// What the limits and bends ahead allow.
float Flow::free_speed(const Motorist& car) {
  float speed = endless;
  const auto slow_to = [&](float there, float metres) {
    speed = std::min(speed, std::sqrt(there * there + braking * std::max(metres, 0.0F)));
  };
  float start = -car.along;
  for (const Link* link : car.way) {
    slow_to(link->lane->speed_limit * std::max(car.pace, car.favoured() ? 1.1F : 0.0F), start);
    if (link->bend.to > 0.0F && start + link->bend.to > -1.0F) {
      slow_to(link->bend.speed, start + link->bend.from);
    }
    start += link->length;
  }
  if (car.on_detour() && std::abs(car.detour.aside) + std::abs(car.detour.from) > 0.8F) {
    slow_to(detour_speed, static_cast<float>(car.detour.start - car.odometer));
  }
  return speed;
}

float Flow::speed_for(const Motorist& car, const Prospect& prospect) {
  const float seconds = prospect.seconds;
  const auto stopping_in = [&](float gap) {
    return safe_speed(gap, 0.0F, std::max(seconds, car.guest ? 0.8F : 0.25F));
  };
  const auto following = [&](const Hindrance& ahead, float margin) {
    return safe_speed(ahead.gap - margin, ahead.speed, headway);
  };
  // It may fail to stop for what comes in its way, but never for its own kind or a line.
  float speed = std::min({free_speed(car), following(prospect.zone, 2.5F),
                          following(prospect.obstacle, prospect.blocker ? room_to_turn : 2.5F)});
  if (!car.fresh && !car.guest) {
    const float acceleration = car.model->is_long() ? 1.3F : 2.3F;
    speed =
        std::clamp(speed, car.speed - hard_braking * seconds, car.speed + acceleration * seconds);
  }
  speed =
      std::min({speed, following(prospect.leader, Motorist::queue_gap),
                std::max(0.0F, prospect.leader.gap - 0.5F) / seconds, stopping_in(line_of(car).gap),
                car.guest ? endless : stopping_in(way_left(car) - room_to_turn)});
  return speed < 0.1F ? 0.0F : speed;
}

/// Returns the ticks until its next one.
int Flow::step(Motorist& car) {
  const float metres = car.travelled(now_);
  car.stepped = now_;
  move(car, metres);
  const bool nearby = remoteness(from_above(car.lane_point(0.0F))) < middle_reach;
  const int ticks = nearby ? middle_ticks : far_ticks;
  if (nearby) {
    stepped_nearby_.push_back(&car);
  }
  if (car.turnabout && now_ < car.turnabout->began + Turnabout::ticks) {
    return ticks;
  }
  car.turnabout.reset();
  trim_zone(car);
  choose_way(car);

  Prospect prospect{.seconds = static_cast<float>(ticks) * tick_seconds, .leader = leader_of(car)};
  sightings_.clear();
  if (car.favoured() && prospect.leader.gap < favour_reach) {
    prospect.leader.car->favoured_until = now_ + ticks_per_second;
  }
  if (nearby) {
    look_out(car, prospect);
  }
  mind_junction(car, prospect);
  get_round(car, prospect);
  const float speed = car.turnabout ? 0.0F : speed_for(car, prospect);
  (car.guest ? car.advised_speed : car.speed) = speed;
  car.seconds_still = car.speed < 0.3F ? car.seconds_still + prospect.seconds : 0.0F;
  car.fresh = false;
  return ticks;
}

}  // namespace sprawl::traffic
