// Who goes through a junction when. A car is let through all at once, as far as a road with room
// for it, and never while another holds a lane that meets its own. So none waits inside a junction
// for another, and the longest waiter can always be let go.
#include <algorithm>

#include "population/traffic/flow.hpp"
#include "scene/tick.hpp"

namespace sprawl::traffic {
namespace {

constexpr float early_asking = 30.0F;  ///< Metres.
// Seconds.
constexpr float claim_ahead = 4.0F;  ///< Others give way to a car this far from its line.
constexpr float call_ahead = 6.0F;   ///< Lights hear of a car this far away.
constexpr float patience = 6.0F;     ///< After which it outranks all who have waited less.
constexpr float head_start = 20.0F;
constexpr float rethink_after = 6.0F;      ///< With no room beyond, it tries another way.
constexpr float turn_back_after = 30.0F;   ///< And then gives up.
constexpr float longest_promise = 20.0F;   ///< For which room is kept for it.
constexpr float longest_idle = 2.5F;       ///< For which it keeps a way that it does not use.
constexpr float longest_crossing = 30.0F;  ///< After which it edges on between the people.

/// Bigger roads come first, and on each, those who do not turn across the oncoming lane. A player
/// counts as having waited already.
int rank_of(const Motorist& car, const Link& turn) {
  if (const float waited = car.seconds_asking + (car.favoured() ? head_start : 0.0F);
      waited > patience) {
    return 100 + static_cast<int>(waited * 10.0F);
  }
  const int by_turn = std::abs(turn.turn) < straight_on ? 3 : turn.turn > 0.0F ? 2 : 1;
  return by_turn + (turn.lights.lit() ? 0 : 4 * (6 - std::to_underlying(turn.lane->road_class)));
}

/// The first on the way decide, since there may be no room to stop between two.
Aspect aspect_of(std::span<Link* const> path, std::uint64_t tick) {
  const auto lit = std::ranges::find_if(path, [](const Link* link) { return link->lights.lit(); });
  return lit != path.end() ? (*lit)->lights.aspect(tick) : Aspect::green;
}

/// Whether another car has yet to pass the place where its lane meets `link`.
bool is_held(const Motorist& car, Link& link, Link::Conflict& conflict) {
  constexpr float apart = 3.2F;  // Metres between two lanes, on which a bus and a car may pass.
  const Link& other = *conflict.link;
  if (!other.holders.empty() && !conflict.parted) {
    conflict.parted = other.length;
    while (*conflict.parted > 0.0F &&
           std::abs(project(link, other.lane.position_at(*conflict.parted - 1.0F)).aside) > apart) {
      *conflict.parted -= 1.0F;
    }
  }
  return std::ranges::any_of(other.holders, [&](const Link::Holder& holder) {
    const double tail = holder.car->odometer - holder.start - holder.car->model->half_length;
    return holder.car != &car && tail < *conflict.parted;
  });
}

float stopping_distance(float speed) {
  return speed * speed / (2.0F * braking);
}

}  // namespace

void Flow::hold(Motorist& car, Link& link, double start) {
  car.holds.push_back({&link, start + link.length + car.model->half_length});
  link.holders.push_back({&car, start});
  for (Crossing* crossing : link.crossings) {
    ++crossing->holders;
  }
}

/// Those holds that end between two readings of the odometer.
void Flow::release(Motorist& car, double from, double until) {
  std::erase_if(car.holds, [&](const Motorist::Hold& held) {
    if (held.until < from || held.until > until) {
      return false;
    }
    held.link->holders.erase(std::ranges::find(held.link->holders, &car, &Link::Holder::car));
    for (Crossing* crossing : held.link->crossings) {
      --crossing->holders;
    }
    return true;
  });
}

void Flow::moor(Motorist& car, Link* berth) {
  const float need = std::ceil(car.need());  // Whole numbers add up with no drift.
  if (Link* before = std::exchange(car.berth, berth)) {
    before->taken -= need;
  }
  if (berth != nullptr) {
    berth->taken += need;
  }
}

Flow::Line Flow::line_of(const Motorist& car) {
  float start = -car.along - car.model->half_length;
  for (std::size_t index = 1; index < car.way.size(); ++index) {
    const Link& before = *car.way[index - 1];
    if (index >= car.permitted && car.way[index]->in_junction) {
      return {index, start + before.stop_line};
    }
    start += before.length;
  }
  return {};
}

/// Whether all who are ahead of it at the line have been let through.
bool Flow::is_next(const Motorist& car, const Line& line) const {
  for (std::size_t index = line.turn; index-- > 0;) {
    const std::vector<Motorist*>& cars = car.way[index]->cars;
    const auto own = std::ranges::find(cars, &car);
    if (own != cars.begin()) {
      return (*(own - 1))->permitted > line.turn - index;
    }
  }
  return true;
}

/// The place in its way of the road on which it could next wait, or zero if it has not planned one.
std::size_t Flow::berth_beyond(const Motorist& car, std::size_t turn) {
  for (std::size_t index = turn + 1; index < car.way.size(); ++index) {
    const Link& link = *car.way[index];
    if (!link.in_junction && (link.room() >= car.need() || index + 1 == car.way.size())) {
      return index;
    }
  }
  return 0;
}

/// On the last of these lanes, and on the way there. One that has waited gets the next that is
/// free.
bool Flow::finds_room(const Motorist& car, std::span<Link* const> lanes) const {
  const bool insists = (car.favoured() || car.seconds_asking > rethink_after / 2.0F) &&
                       car.seconds_asking < longest_promise;
  bool found = true;
  for (Link* link : lanes) {
    if (link->in_junction) {
      continue;
    }
    if (link->promised_until > now_ && link->promised_to != car.id && !car.favoured()) {
      return false;
    }
    const float taken = link->taken - (car.berth == link ? std::ceil(car.need()) : 0.0F);
    const Motorist* last = link->cars.empty() ? nullptr : link->cars.back();
    const bool choked = last != nullptr && last != &car && last->speed < 1.0F &&
                        last->along - last->model->half_length < car.need();
    if (choked || (taken > 0.0F && taken + car.need() > link->room())) {
      found = false;
      link->promised_to = car.id;
      link->promised_until = insists ? now_ + ticks_per_second + 2 : 0;
    }
  }
  return found;
}

bool Flow::people_come_first(Motorist& car, std::span<Link* const> path) {
  const bool impatient = car.favoured() || car.seconds_asking > patience;
  bool wait = false;
  for (const Link* link : path) {
    for (Crossing* crossing : link->crossings) {
      crossing->closed_until = impatient ? now_ + ticks_per_second + 1 : crossing->closed_until;
      wait = wait || (!impatient && crossing->wanted_until > now_) ||
             surroundings_.in_use(crossing->id);
    }
  }
  return wait && car.seconds_asking < longest_crossing;
}

void Flow::grant(Motorist& car, const Line& line, std::size_t berth) {
  double start = car.odometer - car.along;
  for (std::size_t index = 0; index < berth; ++index) {
    Link& link = *car.way[index];
    if (index >= line.turn && link.in_junction) {
      hold(car, link, start);
    }
    start += link.length;
  }
  car.line = car.odometer + line.gap;
  car.before_line = line.turn;
  car.permitted = berth + 1;
  car.seconds_asking = car.seconds_idle = 0.0F;
  car.fed_up = false;
  moor(car, car.way[berth]);
}

/// Only before the line.
void Flow::revoke(Motorist& car) {
  double junction = car.odometer - car.along + car.model->half_length;
  for (const Link* link : std::span(car.way).first(car.before_line)) {
    junction += link->length;
  }
  release(car, junction + 0.001, std::numeric_limits<double>::max());
  car.permitted = car.before_line;
  car.line = -endless;
  moor(car, car.way[car.permitted - 1]);
}

bool Flow::ask_for_way(Motorist& car, const Line& line, float seconds, bool asking) {
  if (car.odometer <= car.line + 0.01 && car.permitted > car.before_line) {
    return false;  // One line at a time, so that it can give back what it does not use.
  }
  if (!is_next(car, line)) {
    return false;
  }
  const std::size_t berth = berth_beyond(car, line.turn);
  const auto path = std::span(car.way).subspan(line.turn, berth == 0 ? 1 : berth - line.turn);
  // One that has waited all through its green, as to turn across the road, goes on amber.
  const Aspect aspect = aspect_of(path, now_);
  if (aspect != Aspect::green && line.gap > -2.5F &&
      (aspect == Aspect::red || car.seconds_asking < 2.0F)) {
    return false;
  }
  car.seconds_asking += car.speed < 1.0F ? seconds : 0.0F;
  if (berth == 0 || !finds_room(car, std::span(car.way).first(berth + 1).subspan(line.turn))) {
    if (!car.guest && car.seconds_asking > rethink_after && car.random.chance(seconds)) {
      car.way.resize(line.turn);
      choose_way(car);
      car.fed_up = car.seconds_asking > turn_back_after;
    }
    return false;
  }
  if (people_come_first(car, path)) {
    return false;
  }
  const int rank = rank_of(car, *path.front());
  const auto is_free = [&](Link* link) {
    return std::ranges::none_of(link->conflicts, [&](Link::Conflict& conflict) {
      const Link& other = *conflict.link;
      return is_held(car, *link, conflict) || (other.claimed_until > now_ && other.claim > rank &&
                                               !std::ranges::contains(path, &other));
    });
  };
  if (asking && std::ranges::all_of(path, is_free)) {
    grant(car, line, berth);
    return true;
  }
  for (Link* link : path) {
    if (link->claimed_until <= now_ || link->claim <= rank) {
      link->claim = rank;
      link->claimed_until = now_ + static_cast<std::uint64_t>(seconds * ticks_per_second) + 2;
    }
  }
  return false;
}

/// Junctions with no room to wait between them count as one, from the start of the first.
void Flow::call_lights(const Motorist& car) const {
  float start = -car.along;
  float to_junction = 0.0F;
  for (const Link* link : car.way) {
    const bool passed = start <= 0.0F;
    start += link->length;
    to_junction =
        passed || (!link->in_junction && link->room() >= car.need()) ? start : to_junction;
    if (to_junction > 20.0F + car.speed * call_ahead) {
      return;
    }
    if (!passed && link->lights.lit()) {
      // Only a car that is about to pass keeps its light green.
      const bool moving = car.speed > 1.0F;
      const bool presses = car.favoured() && (moving || link->lights.aspect(now_) != Aspect::green);
      const bool passing = moving && to_junction < 10.0F + 3.0F * car.speed;
      link->lights.call(presses   ? Caller::guest
                        : passing ? Caller::moving_car
                                  : Caller::standing_car,
                        now_);
      return;
    }
  }
}

void Flow::mind_junction(Motorist& car, const Prospect& prospect) {
  call_lights(car);
  const auto to_line = static_cast<float>(car.line - car.odometer);
  if (to_line > -0.01F && car.permitted > car.before_line && !car.on_detour() && car.zone.empty()) {
    car.seconds_idle = car.speed < 0.3F ? car.seconds_idle + prospect.seconds : 0.0F;
    const auto path = std::span(car.way).first(car.permitted).subspan(car.before_line);
    if (car.seconds_idle > longest_idle ||
        (aspect_of(path, now_) != Aspect::green && to_line > 1.0F &&
         stopping_distance(car.speed) < to_line)) {
      revoke(car);
      return;
    }
  }
  const Line line = line_of(car);
  if (line.turn == 0) {
    return;
  }
  // It stays out of a junction that it could not leave.
  const float across = car.way[line.turn]->setback + car.way[line.turn]->length + car.need();
  if (prospect.obstacle.gap < line.gap + (prospect.blocker ? across : 0.0F) &&
      prospect.obstacle.speed < 1.0F) {
    return;
  }
  const float speed = car.fresh ? car.way.front()->lane->speed_limit : car.speed;
  const float reaction = prospect.seconds + (car.guest ? 1.0F : 0.5F);
  // On a short road it asks early, since those behind are waiting for its room.
  const Link& road = *car.way[line.turn - 1];
  const bool in_demand = car.speed > 1.0F && road.taken + car.need() > road.room();
  const float asks_within =
      std::max(stopping_distance(speed) + speed * reaction + 3.0F, in_demand ? early_asking : 0.0F);
  if (line.gap < std::max(asks_within, speed * claim_ahead)) {
    ask_for_way(car, line, prospect.seconds, line.gap < asks_within);
  }
}

}  // namespace sprawl::traffic
