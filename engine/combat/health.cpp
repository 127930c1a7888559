#include "combat/health.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "combat/breakables.hpp"
#include "combat/busy.hpp"
#include "combat/explosions.hpp"
#include "combat/made_things.hpp"
#include "core/random.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

constexpr std::array<std::string_view, 4> state_names{"intact", "damaged", "burning", "wrecked"};
constexpr float fuse_scatter = 0.8F;     ///< Of a wreck's fuse, so that a row goes off one by one.
constexpr float burning_danger = 12.0F;  ///< Metres.

/// How much more of its slower work a tick may do. The rest waits.
struct Room {
  int wounds = 48;
  int removals = 100;
};

Health& health_of(Scene& scene, Entity entity) {
  return scene.registry().get<Health>(entity);
}

DVec3 place_of(const Scene& scene, Entity entity) {
  return scene.origin() + DVec3(pose_within(scene, entity).position);
}

Condition condition_of(const Health& health) {
  if (health.points <= 0.0F) {
    return Condition::wrecked;
  }
  if (health.points <= health.burning_below * health.full) {
    return Condition::burning;
  }
  return health.points < health.damaged_below * health.full ? Condition::damaged
                                                            : Condition::intact;
}

/// Gives it the prefab that it `shows`, if the tick has `room`. Says whether it must wait.
bool add_wounds(Scene& scene, Entity entity, int& room) {
  Health& health = health_of(scene, entity);
  if (health.shows.empty() || health.state == Condition::intact || is_leaving(scene, entity)) {
    return false;
  }
  if (room-- <= 0) {
    return true;
  }
  const Instantiation how{.pose = {health.shows_at, no_rotation, health.shows_scale},
                          .parent = entity};
  if (const Result<Entity> made = spawn_transient(scene, std::exchange(health.shows, {}), how)) {
    scene.remove<Transient>(*made);
  } else {
    warn_once(scene, made.error().message);
  }
  return false;
}

/// What a state does to a person or a vehicle.
void take_state(Scene& scene, Entity entity, Condition before, Condition state) {
  if (scene.has<Character>(entity) &&
      (state == Condition::wrecked || before == Condition::wrecked)) {
    scene.registry().get<Character>(entity).dead = state == Condition::wrecked;
    if (state == Condition::wrecked) {
      knock_down(scene, entity, {});
    }
  }
  if (!scene.has<Vehicle>(entity)) {
    return;
  }
  if (state >= Condition::burning && scene.has<Guided>(entity)) {
    push_vehicle(scene, entity, {});
  }
  if (state == Condition::wrecked) {
    kill_engine(scene, entity);
  } else if (before == Condition::wrecked && scene.has<VehicleState>(entity)) {
    scene.edit<VehicleState>(
        entity, [](VehicleState& mended) { mended.engine = VehicleState::Engine::off; });
  }
}

void enter_state(Scene& scene, Entity entity, Condition state) {
  const Condition before = std::exchange(health_of(scene, entity).state, state);
  if (before == state) {
    return;
  }
  const Harm cause = health_of(scene, entity).last_cause;
  const StableId attacker = health_of(scene, entity).last_attacker;
  if (scene.has<Switch>(entity)) {
    set_switch(scene, entity, state_names.at(std::to_underlying(state)));
  }
  take_state(scene, entity, before, state);
  if (state == Condition::burning) {
    scene.events<Danger>().push({place_of(scene, entity), burning_danger});
  } else if (state == Condition::wrecked) {
    scene.events<Destroyed>().push(
        {{scene.id_of(entity), 0.0F, cause, attacker, place_of(scene, entity)}});
    for (const Entity rider : riders_of(scene, entity)) {
      damage(scene, rider, std::numeric_limits<float>::max(), cause, attacker);
    }
  }
}

/// Brings the state into line with the points. What can explode burns until it has.
void judge(Scene& scene, Entity entity) {
  const Health& health = health_of(scene, entity);
  Condition state = condition_of(health);
  if (state == Condition::wrecked && health.state != state && scene.has<Explosive>(entity)) {
    state = Condition::burning;
    const float scatter = Random(scene.id_of(entity)).between(0.0F, fuse_scatter);
    light(scene, entity, health.last_attacker, scene.get<Explosive>(entity).fuse * (1 + scatter));
  }
  if (health.state == Condition::burning && state < health.state && scene.has<Explosive>(entity)) {
    scene.registry().get<Explosive>(entity).lit = false;  // Mended in time.
  }
  enter_state(scene, entity, state);
}

bool is_due_to_go(const Health& health) {
  return health.state == Condition::wrecked && health.points <= 0.0F && health.remove_after == 0.0F;
}

bool tend(Scene& scene, Entity entity, Room& room) {
  judge(scene, entity);
  if (health_of(scene, entity).state == Condition::wrecked && scene.has<Breakable>(entity)) {
    shatter(scene, entity, {});
    if (!scene.alive(entity)) {
      return false;
    }
  }
  Health& health = health_of(scene, entity);
  if (health.state == Condition::burning && health.points > 0.0F && !health.immune) {
    const float rate = health.burning_below * health.full / health.burn_seconds;
    health.points = std::max(health.points - rate * tick_seconds, 0.0F);
    return true;
  }
  if (health.state != Condition::wrecked || health.remove_after < 0.0F) {
    return false;
  }
  if (count_down(health.remove_after) && room.removals > 0 && !holds_player(scene, entity)) {
    --room.removals;
    scene.destroy(entity);
  }
  return true;
}

}  // namespace

float damage(Scene& scene, Entity entity, float points, Harm cause, StableId attacker) {
  entity = scene.alive(entity) ? nearest_with<Health>(scene, entity) : no_entity;
  if (entity == no_entity) {
    return 0.0F;
  }
  Health& health = health_of(scene, entity);
  const float lost = std::min(points, health.points);
  if (health.immune || !(lost > 0.0F)) {
    return 0.0F;
  }
  if (leave_to_owner(scene, entity,
                     {.cause = std::to_underlying(cause), .amount = points, .owner = attacker})) {
    return lost;
  }
  health.points -= lost;
  health.last_cause = cause;
  health.last_attacker = attacker != 0 ? attacker : health.last_attacker;
  scene.events<Damaged>().push(
      {scene.id_of(entity), lost, cause, attacker, place_of(scene, entity)});
  sound_alarm(scene, entity);
  scene.resource<Busy<Health>>().wake(entity);
  judge(scene, entity);
  return lost;
}

void wreck(Scene& scene, Entity entity) {
  health_of(scene, entity).points = 0.0F;
  scene.resource<Busy<Health>>().wake(entity);
  enter_state(scene, entity, Condition::wrecked);
}

bool is_wrecked(const Scene& scene, Entity entity) {
  entity = nearest_with<Health>(scene, entity);
  return entity != no_entity && scene.get<Health>(entity).state == Condition::wrecked;
}

bool is_leaving(const Scene& scene, Entity entity) {
  const auto* health = scene.registry().try_get<Health>(entity);
  return health != nullptr && is_due_to_go(*health) && !holds_player(scene, entity);
}

void add_health(Scene& scene) {
  auto& busy = scene.add_resource<Busy<Health>>(scene);
  scene.schedule().add_closer("health", Phase::update, [&, pause = 0]() mutable {
    constexpr std::size_t very_many = 500;
    pause = scene.events<Explosion>().latest().size() > very_many ? pause_after_blasts
                                                                  : std::max(pause - 1, 0);
    Room room = pause > 0 ? Room{0, 0} : Room();
    busy.visit([&](Entity entity) {
      if (room.removals == 0 && is_due_to_go(health_of(scene, entity))) {
        return true;
      }
      const bool goes_on = tend(scene, entity, room);
      return scene.alive(entity) && (add_wounds(scene, entity, room.wounds) || goes_on);
    });
  });
}

}  // namespace sprawl
