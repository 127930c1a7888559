#include "population/traffic/stage.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "core/log.hpp"
#include "population/districts.hpp"
#include "scene/dwindling.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "world/sector_lists.hpp"

namespace sprawl::traffic {
namespace {

constexpr int most_shown_a_tick = 3;
constexpr Dwindling dwindling{Stage::shown_within - 15.0F};  ///< A car may be shown late.
constexpr float pull = 140.0F;  ///< Newton seconds with which a driver is thrown out.
constexpr std::uint64_t settle_ticks = 30;
constexpr std::uint64_t shock_ticks = 90;       ///< At rest, before its driver does anything.
constexpr std::uint64_t leftover_ticks = 1200;  ///< At rest, before it may be cleared away.
constexpr double leftover_near = 60.0;          ///< Metres within which it stays, seen or not.
constexpr float furthest_astray = 2.0F;         ///< Metres from a lane, for a car to drive on.

float yaw_between(const Vec3& from, const Vec3& to) {
  return -std::atan2(cross(from_above(from), from_above(to)),
                     glm::dot(from_above(from), from_above(to)));
}

}  // namespace

std::optional<Model> measure(Scene& scene, Entity vehicle) {
  const std::optional<VehicleFacts> facts = vehicle_facts(scene, vehicle);
  if (!facts || facts->kind == VehicleKind::boat) {
    return std::nullopt;
  }
  const Vec3 size = facts->bounds.size();
  const Pose middle{at_height(from_above(facts->bounds.centre()), 0.0F)};
  return Model{{}, size.z / 2.0F, size.x / 2.0F, size.y, inverse(compose(facts->mount, middle))};
}

const Model* Stage::model_of(const std::string& prefab) {
  const auto [entry, is_new] = models_.try_emplace(prefab);
  if (is_new && !prefab.empty()) {
    const Result<Entity> sample =
        spawn_transient(scene_, prefab, {.id = hash_text("traffic sample")});
    entry->second = sample ? measure(scene_, *sample) : std::nullopt;
    scene_.destroy(sample.value_or(no_entity));
    if (entry->second) {
      entry->second->prefab = prefab;
    } else {
      log_warning("traffic: '{}' is left out, since {}", prefab,
                  sample ? "it is no vehicle for roads" : sample.error().message);
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

bool Stage::is_vacant(const DVec3& place, const Model& model) const {
  const auto& lists = scene_.resource<SectorLists>();
  std::vector<Listing> found;
  lists.within_radius(Vec3(place - scene_.origin()), model.half_length + 1.0F,
                      Kind::vehicle | Kind::pedestrian | Kind::object, found);
  return std::ranges::none_of(found, [&](Listing listing) {
    const Entity entity = lists.thing(listing).entity;
    return scene_.alive(entity) && !scene_.has<Guided>(entity);
  });
}

Pose Stage::pose_of(const Motorist& car) const {
  const Spot spot = car.spot(flow_.now() + 1);  // Where the coming step of physics leaves it.
  const Quat rotation = glm::quatLookAt(spot.direction, Vec3(0.0F, 1.0F, 0.0F));
  return compose({Vec3(spot.position - scene_.origin()), rotation}, car.model->root);
}

Entity Stage::make_person(const Actor& actor, const Pose& pose, Entity parent) {
  Random random(hash_pair(scene_.id_of(actor.entity), flow_.now()));
  const std::string prefab = scene_.resource<Districts>().draw(
      from_above(scene_.world_position(actor.entity)), Role::pedestrian, random);
  const Colour tint = draw_tint(prefab, random);
  const Result<Entity> person =
      spawn_transient(scene_, prefab, {pose, tint, random.next(), parent});
  if (person) {
    scene_.add(*person, dwindling);
  }
  return person.value_or(no_entity);
}

void Stage::show(Motorist& car) {
  Random random(hash_text("paint", car.id));
  const Result<Entity> entity = spawn_transient(
      scene_, car.model->prefab, {pose_of(car), draw_tint(car.model->prefab, random), car.id});
  if (!entity) {
    flow_.remove(car);
    return;
  }
  scene_.add(*entity, dwindling);
  scene_.add(*entity, Guided{car.lane_spot(0.0F).direction * car.speed});
  scene_.add<InTraffic>(*entity);
  start_engine(scene_, *entity);
  Actor& actor = shown_[car.id] = {*entity, car.model};
  if (const std::vector<Entity> seats = seats_of(scene_, *entity);
      !seats.empty() && scene_.get<Seat>(seats.front()).open) {
    actor.rider = make_person(actor, {}, seats.front());
  }
}

void Stage::pose(const Motorist& car, const Actor& actor) {
  Vec3& velocity = scene_.registry().get<Guided>(actor.entity).velocity;
  if (car.speed > 0.0F || car.turnabout || velocity != Vec3()) {
    const Pose pose = pose_of(car);
    velocity = (pose.position - scene_.transforms().local(actor.entity).position) / tick_seconds;
    if (car.speed == 0.0F && !car.turnabout) {
      velocity = {};
    } else if (glm::length(velocity) > car.speed + 10.0F) {  // A script has tried to move it.
      velocity = car.lane_spot(0.0F).direction * car.speed;
    }
    scene_.transforms().set_local(actor.entity, pose);
  }
  if (scene_.has<VehicleState>(actor.entity) &&
      scene_.get<VehicleState>(actor.entity).horn != car.honks) {
    scene_.edit<VehicleState>(actor.entity, [&](VehicleState& state) { state.horn = car.honks; });
  }
}

bool Stage::can_drive(const Actor& actor) const {
  const bool dead = scene_.has<VehicleState>(actor.entity) &&
                    scene_.get<VehicleState>(actor.entity).engine == VehicleState::Engine::dead;
  const bool unseated =
      actor.rider != no_entity &&
      (!scene_.alive(actor.rider) || vehicle_of(scene_, actor.rider) != actor.entity ||
       (scene_.has<Character>(actor.rider) && scene_.get<Character>(actor.rider).dead));
  return actor.has_driver && !dead && !unseated;
}

Entity Stage::put_driver_out(Actor& actor) {
  Entity driver = actor.rider;
  if (std::exchange(actor.has_driver, false) && driver == no_entity) {
    driver = make_person(actor, place_beside(scene_, actor.entity), no_entity);
  }
  if (!scene_.alive(driver) || !scene_.has<Transient>(driver)) {
    return no_entity;
  }
  leave(scene_, driver);
  leftovers_[scene_.id_of(driver)] = {.entity = driver, .since = flow_.now()};
  return driver;
}

void Stage::notice() {
  for (const Boarded& boarded : scene_.events<Boarded>().read(boardings_seen_)) {
    const StableId id = scene_.id_of(boarded.vehicle);
    auto& actors = shown_.contains(id) ? shown_ : leftovers_;
    if (const auto found = actors.find(id); found != actors.end() && found->second.has_driver) {
      if (const Entity driver = put_driver_out(found->second);
          driver != no_entity && boarded.driver) {
        const Vec3 away = scene_.transforms().local(driver).position -
                          scene_.transforms().local(boarded.vehicle).position;
        knock_down(scene_, driver, away * (pull / std::max(glm::length(away), 0.1F)));
      }
    }
  }
  std::erase_if(shown_, [&](auto& entry) {
    auto& [id, actor] = entry;
    const Entity entity = actor.entity;
    if (scene_.alive(entity) && scene_.has<Guided>(entity) && scene_.has<Transient>(entity) &&
        can_drive(actor)) {
      return false;
    }
    if (Motorist* car = flow_.find(id)) {
      flow_.remove(*car);
    }
    if (scene_.alive(entity)) {
      scene_.remove<Guided>(entity);
      scene_.remove<InTraffic>(entity);
      if (scene_.has<VehicleState>(entity) && scene_.get<VehicleState>(entity).horn) {
        scene_.edit<VehicleState>(entity, [](VehicleState& state) { state.horn = false; });
      }
      actor.since = flow_.now();
      leftovers_[id] = actor;
    }
    return true;
  });
}

bool Stage::give_away(Entity entity) {
  const auto found = shown_.find(scene_.id_of(entity));
  Motorist* car = found != shown_.end() ? flow_.find(found->first) : nullptr;
  if (car == nullptr || car->model->is_long() || car->way.front()->in_junction || car->turnabout ||
      car->on_detour() || found->second.rider != no_entity) {
    return false;
  }
  flow_.remove(*car);
  scene_.remove<InTraffic>(entity);
  shown_.erase(found);
  return true;
}

/// After a knock that has left it upright, on a lane, and facing the right way.
bool Stage::drive_on(StableId id, const Actor& actor) {
  const Pose pose = compose(scene_.transforms().local(actor.entity), inverse(actor.model->root));
  const DVec3 position = scene_.origin() + DVec3(pose.position);
  LinkPlace best{.aside = furthest_astray};
  for (Link* link : flow_.streets().near(from_above(position), furthest_astray)) {
    const LinkPlace place = project(*link, position);
    if (std::abs(place.aside) < std::abs(best.aside) && place.along > 0.0F &&
        place.along < link->length - 0.01F &&
        std::abs(link->lane.position_at(place.along).y - position.y) < 0.5 &&
        glm::dot(link->lane.direction_at(place.along), pose.forward()) > 0.8F) {
      best = place;
    }
  }
  if (best.link == nullptr || pose.up().y < 0.9F) {
    return false;
  }
  Motorist& car = flow_.add(id, *actor.model, *best.link, best.along);
  car.fresh = false;
  car.detour = {.out = 8.0,
                .back = 8.0,
                .end = 8.0,
                .from = best.aside,
                .askew = yaw_between(car.lane_spot(0.0F).direction, pose.forward())};
  scene_.add<Guided>(actor.entity);
  scene_.add<InTraffic>(actor.entity);
  shown_[id] = actor;
  return true;
}

bool Stage::settle(StableId id, Actor& actor) {
  const Entity entity = actor.entity;
  if (!scene_.alive(entity) || !scene_.has<Transient>(entity) || scene_.has<Guided>(entity)) {
    return true;  // Someone else has it.
  }
  const DVec3 place = scene_.world_position(entity);
  actor.since =
      glm::distance(std::exchange(actor.last_seen, place), place) > 0.1 ? flow_.now() : actor.since;
  const std::uint64_t rested = flow_.now() - actor.since;
  if (actor.model != nullptr && actor.has_driver && rested >= shock_ticks) {
    if (can_drive(actor) && drive_on(id, actor)) {
      return true;
    }
    const bool survives = can_drive(actor) || actor.rider != no_entity;
    actor.has_driver = survives;
    if (survives) {
      put_driver_out(actor);
    }
  }
  const double remoteness = flow_.remoteness(from_above(place));
  const bool cleared =
      remoteness > gone_beyond || (remoteness > leftover_near && rested > leftover_ticks &&
                                   !in_plain_view(scene_, place, 2.0F, gone_beyond));
  if (cleared) {
    scene_.destroy(entity);
  }
  return cleared;
}

void Stage::update(bool at_once) {
  if (flow_.now() % settle_ticks == 0) {
    for (auto next = leftovers_.begin(); next != leftovers_.end();) {
      next = settle(next->first, next->second) ? leftovers_.erase(next) : std::next(next);
    }
  }
  std::erase_if(shown_, [&](const auto& entry) {
    const auto& [id, actor] = entry;
    const Motorist* car = flow_.find(id);
    if (car == nullptr ||
        flow_.remoteness(from_above(scene_.world_position(actor.entity))) > gone_beyond) {
      scene_.destroy(actor.entity);
      return true;
    }
    pose(*car, actor);
    return false;
  });

  std::vector<Motorist*> due(std::from_range, flow_.stepped_nearby());
  for (const DVec3& focus : at_once ? std::span(flow_.foci()) : std::span<const DVec3>()) {
    for (const Link* link : flow_.streets().near(from_above(focus), shown_within)) {
      due.append_range(link->cars);
    }
  }
  int budget = at_once ? std::numeric_limits<int>::max()
                       : most_shown_a_tick * static_cast<int>(flow_.foci().size());
  for (Motorist* car : due) {
    if (budget > 0 && !car->gone && !car->guest && !shown_.contains(car->id) &&
        flow_.remoteness(from_above(car->lane_point(0.0F))) < shown_within) {
      show(*car);
      --budget;
    }
  }
}

}  // namespace sprawl::traffic
