#include "navigation/journey.hpp"

#include <entt/signal/sigh.hpp>

#include <algorithm>
#include <mutex>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "navigation/bodies.hpp"
#include "navigation/lookout.hpp"
#include "navigation/sight.hpp"
#include "physics/body_trees.hpp"
#include "scene/outposts.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace navigation {
namespace {

using State = Journey::State;

/// What is kept of a journey while it is under way, or its vehicle is still braking.
struct Trip {
  Entity entity = no_entity;
  Wayfinder wayfinder;
  Lookout lookout;
  Steering steering;
  bool had_driver = false;
  bool ended = false;
  bool may_roam = false;  ///< It holds one of the few permits.
};

/// A resource.
struct Trips {
  explicit Trips(Registry& registry) {
    connections.emplace_back(registry.on_construct<Journey>().connect<&Trips::note>(*this));
    connections.emplace_back(registry.on_update<Journey>().connect<&Trips::note>(*this));
  }
  void note(const Registry& /*registry*/, Entity entity) {
    const std::scoped_lock lock(noting);
    ordered.push_back(entity);
  }

  std::map<StableId, Trip> live;
  std::mutex noting;
  std::vector<Entity> ordered;
  std::vector<entt::scoped_connection> connections;
};

/// What the trips of a tick share.
struct Budget {
  int steps = 0;
  int share = 0;  ///< Of `steps`, for one trip.
  bool may_swerve = true;
  int permits = 0;  ///< To roam, that no trip holds.
};

struct Destination {
  Goal goal;
  Entity carrier = no_entity;
  bool reached = false;
};

Player* player_in(Scene& scene, Entity entity) {
  const std::span<Player> players = scene.players().all();
  const auto found = std::ranges::find(players, entity, &Player::body);
  return found == players.end() ? nullptr : &*found;
}

/// Metres between two bodies, seen from above: from `me`'s long axis to the other's box.
float gap_between(const Traveller& me, const Traveller& other) {
  const Vec2 half_size(other.build.half_width, other.build.half_length);
  const Vec3 nose = me.facing() * (me.build.half_length - me.build.half_width);
  float gap = std::numeric_limits<float>::max();
  for (const Vec3& offset : {nose, Vec3(), -nose}) {
    const Vec3 place =
        glm::conjugate(other.rotation) * (Vec3(me.position - other.position) + offset);
    gap = std::min(gap, glm::length(glm::max(glm::abs(from_above(place)) - half_size, 0.0F)));
  }
  return gap - me.build.half_width;
}

/// Nothing if the target is gone.
std::optional<Destination> destination_of(Scene& scene, const Journey& journey, const Traveller& me,
                                          float slack) {
  const float within = journey.within > 0.0F ? journey.within : (me.build.walks() ? 1.0F : 4.0F);
  Destination end{{.position = journey.to,
                   .reach = within,
                   .speed = journey.speed,
                   .roads = journey.roads,
                   .chase = journey.chase,
                   .ram = journey.ram}};
  Entity target = journey.target == 0 ? no_entity : scene.find(journey.target);
  if (journey.player >= 0) {
    const Player* player = scene.players().find(static_cast<PlayerId>(journey.player));
    if (player == nullptr) {
      return std::nullopt;
    }
    end.goal.position = player->focus;
    target = player->body;
  } else if (journey.target != 0 && target == no_entity) {
    return std::nullopt;
  }
  std::optional<Traveller> other;
  if (scene.alive(target)) {
    end.carrier = carrier_of(scene, target);
    end.goal.position = scene.origin() + DVec3(pose_within(scene, target).position);
    other = traveller_of(scene, end.carrier, false);
  }
  float gap = flat_distance(me.position, end.goal.position);
  if (other) {
    gap = gap_between(me, *other);
    end.goal.position = other->position;
    end.goal.velocity = other->velocity;
    end.goal.reach += std::max(0.0F, flat_distance(me.position, other->position) - gap);
  }
  end.reached = gap <= within + slack;
  return end;
}

/// Near enough from above is not enough if the goal stands on another level.
bool is_on_level(const Traveller& me, const Goal& goal, Surroundings& around) {
  constexpr float level = 2.5F;  // Metres.
  const float slope = 0.4F * flat_distance(me.position, goal.position);
  return std::abs(me.position.y - goal.position.y) < level + slope ||
         !around.feeler(
                    me.build, [](Hindrance, float) { return false; })
              .ground(goal.position, level);
}

Motion travel(Trip& trip, const Traveller& me, const Goal& goal, Surroundings& around, bool looks,
              Budget& budget) {
  around.may_roam = trip.may_roam || budget.permits > 0;
  const bool replanned =
      trip.wayfinder.update(me, goal, around, std::min(budget.share, budget.steps));
  budget.steps -= around.work;
  const bool wants_permit = trip.wayfinder.wants_halt() || trip.wayfinder.roams();
  budget.permits -= wants_permit && around.may_roam && !trip.may_roam ? 1 : 0;
  trip.may_roam = wants_permit && around.may_roam;
  if (looks || replanned) {
    trip.lookout.look(me, goal, trip.wayfinder, around, budget.may_swerve);
  }
  const Motion motion =
      trip.steering.follow(me, trip.wayfinder.trail(), trip.lookout.safe_speed(), around);
  if (trip.steering.take_failure()) {
    trip.wayfinder.note_setback();
  }
  return motion;
}

/// Sets the journey's state, and says how to move.
Motion pursue(Scene& scene, Trip& trip, Journey& journey, const Traveller& me, Budget& budget) {
  const float slack = journey.state == State::arrived ? 0.5F : 0.0F;
  const std::optional<Destination> end = destination_of(scene, journey, me, slack);
  if (!end) {
    journey.state = State::stopped;
    return stand_still(me);
  }
  const Goal& goal = end->goal;
  Surroundings around{
      scene.resource<PhysicsWorld>(), scene.resource<RoadGraph>(), [&](const Blocker& blocker) {
        const Entity body{blocker.owner};
        const bool spared =
            blocker.owner != no_owner && (body == trip.entity || body == end->carrier);
        return spared ? Hindrance::none : hindrance_of(scene, blocker, me.build.shoves);
      }};
  if (end->reached && is_on_level(me, goal, around)) {
    journey.state = State::arrived;
    if (!journey.ram && (!journey.chase || glm::length(goal.velocity) < standstill)) {
      return stand_still(me);
    }
  } else if (trip.wayfinder.has_given_up()) {
    journey.state = State::unreachable;
    trip.wayfinder.take_heart();
    return stand_still(me);
  } else if (journey.state != State::unreachable || glm::length(me.velocity) > standstill) {
    journey.state = State::moving;
  }
  if (trip.wayfinder.roams()) {
    scene.resource<Outposts>().places.push_back(from_above(me.position));
  }
  const bool looks = (scene.clock().ticks + scene.id_of(trip.entity)) % Lookout::period == 0;
  return travel(trip, me, goal, around, looks, budget);
}

bool is_under_way(const Journey& journey) {
  return journey.state == State::moving || (journey.chase && journey.state != State::stopped);
}

bool has_lost_driver(const Scene& scene, Trip& trip) {
  const Entity driver = driver_of(scene, trip.entity);
  const bool present = driver != no_entity && !scene.get<Character>(driver).dead;
  return std::exchange(trip.had_driver, present) && !present;
}

/// False once there is no more to do.
bool run_trip(Scene& scene, Trip& trip, Budget& budget) {
  if (!scene.alive(trip.entity)) {
    return false;
  }
  Journey* journey = scene.registry().try_get<Journey>(trip.entity);
  Player* player = player_in(scene, trip.entity);
  const std::optional<Traveller> me = traveller_of(scene, trip.entity, journey && journey->chase);
  const bool taken = player != nullptr && !(journey && journey->as_player);
  if (journey != nullptr && is_under_way(*journey) &&
      (!me || taken || is_out_of_action(scene, trip.entity) ||
       (!me->build.walks() && has_lost_driver(scene, trip)))) {
    journey->state = State::stopped;
  }
  if (!me || taken) {
    apply(scene, trip.entity, nullptr, {});
    return false;
  }
  trip.ended = journey == nullptr || !is_under_way(*journey);
  const Motion motion = trip.ended ? stand_still(*me) : pursue(scene, trip, *journey, *me, budget);
  const bool done = trip.ended && (me->build.walks() || std::abs(me->speed()) < 0.3F);
  apply(scene, trip.entity, player, done ? Motion() : motion);
  return !done;
}

void take_orders(Scene& scene, Trips& trips) {
  std::vector<Entity> ordered = std::exchange(trips.ordered, {});
  std::ranges::sort(ordered, {}, [&](Entity entity) { return scene.id_of(entity); });
  for (const Entity entity : ordered) {
    if (!scene.alive(entity) || !scene.has<Journey>(entity) ||
        !is_under_way(scene.get<Journey>(entity))) {
      continue;
    }
    // A trip that is under way keeps its plan until the goal proves to be somewhere else.
    Trip& trip = trips.live[scene.id_of(entity)];
    if (trip.entity != entity || trip.ended) {
      trip = {.entity = entity};
    }
    if (!is_out_of_action(scene, entity)) {
      scene.remove<Guided>(entity);
      keep(scene, entity);
    }
  }
}

void run_trips(Scene& scene, Trips& trips) {
  constexpr int least_share = 10;  // Steps.
  take_orders(scene, trips);
  scene.resource<Outposts>().places.clear();
  if (trips.live.empty()) {
    return;
  }
  std::vector<StableId> ids;
  const auto& settings = scene.resource<NavigationSettings>();
  int searching = 0;
  int permits = settings.most_roamers;
  for (const auto& [id, trip] : trips.live) {
    ids.push_back(id);
    searching += trip.wayfinder.searching() ? 1 : 0;
    permits -= trip.may_roam ? 1 : 0;
  }
  // Each tick another comes first, in case there is not enough for all.
  const std::uint64_t first = hash_pair(scene.clock().ticks, 0) % ids.size();
  std::ranges::rotate(ids, ids.begin() + static_cast<std::ptrdiff_t>(first));
  const int steps = settings.steps_a_tick;
  Budget budget{.steps = steps,
                .share = std::max(least_share, steps / std::max(searching, 1)),
                .permits = permits};
  for (const StableId id : ids) {
    if (!run_trip(scene, trips.live.at(id), budget)) {
      trips.live.erase(id);
    }
  }
}

}  // namespace
}  // namespace navigation

std::vector<DVec3> way_ahead(const Scene& scene, Entity traveller) {
  const auto& trips = scene.resource<navigation::Trips>().live;
  const auto found = trips.find(scene.id_of(traveller));
  std::vector<DVec3> points;
  if (found != trips.end() && !found->second.ended && !found->second.wayfinder.trail().empty()) {
    const navigation::Trail& trail = found->second.wayfinder.trail();
    for (int metres = 0; metres <= static_cast<int>(std::ceil(trail.metres_left())); ++metres) {
      points.push_back(trail.at(static_cast<float>(metres)).position);
    }
  }
  return points;
}

void add_navigation(Scene& scene) {
  add_sight(scene);
  scene.register_component(
      SchemaOf<Journey>("sprawl.journey")
          .field("to", &Journey::to, {.unit = "m", .min = -1e6, .max = 1e6})
          .field("target", &Journey::target)
          .field("player", &Journey::player, {.min = -1})
          .field("speed", &Journey::speed, {.unit = "m/s", .min = 0, .max = 100})
          .field("within", &Journey::within, {.unit = "m", .min = 0, .max = 1000})
          .field("roads", &Journey::roads)
          .field("chase", &Journey::chase)
          .field("ram", &Journey::ram)
          .field("as_player", &Journey::as_player)
          .field("state", &Journey::state,
                 {.choices = {"moving", "arrived", "unreachable", "stopped"}})
          .field("serial", &Journey::serial)
          .server_only());
  scene.add_resource<NavigationSettings>();
  scene.add_resource<Outposts>();
  auto& trips = scene.add_resource<navigation::Trips>(scene.registry());
  scene.schedule().add_closer("journeys", Phase::input,
                              [&scene, &trips] { navigation::run_trips(scene, trips); });
}

}  // namespace sprawl
