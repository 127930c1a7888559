#include "combat/weapons.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "combat/busy.hpp"
#include "combat/explosions.hpp"
#include "combat/flight_path.hpp"
#include "combat/health.hpp"
#include "combat/hindsight.hpp"
#include "combat/made_things.hpp"
#include "combat/victims.hpp"
#include "core/random.hpp"
#include "effects/effects.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/spawner.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

constexpr Vec3 hand{0.0F, 1.5F, 0.0F};  ///< In a thrower's space.
constexpr float throwing_lob = 15.0F;   ///< Degrees above a thrower's aim.

struct Muzzle {
  Vec3 position{};
  Vec3 direction{};
};

Vec3 raised(const Vec3& direction, float degrees) {
  const Vec3 axis = facing(direction) * Vec3(1.0F, 0.0F, 0.0F);
  return glm::angleAxis(glm::radians(degrees), axis) * direction;
}

/// A barrel that pokes through a wall fires from this side of it.
Vec3 short_of_walls(const Scene& scene, Entity holder, const Vec3& inside, const Vec3& tip) {
  const auto& physics = scene.resource<PhysicsWorld>();
  const float length = glm::distance(inside, tip);
  const auto wall =
      length > 0.01F ? physics.cast_ray(inside, tip - inside, {.moving = false}) : std::nullopt;
  const Entity struck = wall ? Entity{physics.owner(wall->body)} : no_entity;
  if (!wall || (scene.alive(struck) && root_of(scene, struck) == root_of(scene, holder))) {
    return tip;
  }
  return glm::mix(inside, tip, std::max(wall->distance - 0.2F, 0.0F) / length);
}

Muzzle muzzle_of(const Scene& scene, Entity entity) {
  const auto& weapon = scene.get<Weapon>(entity);
  const Entity node = weapon.muzzle.empty() ? no_entity : find_node(scene, entity, weapon.muzzle);
  const Pose pose = pose_within(scene, node == no_entity ? entity : node);
  const Vec3 tip = node == no_entity ? pose.apply(weapon.offset) : pose.position;
  if (const Entity person = nearest_with<Character>(scene, entity); person != no_entity) {
    // A hand may hang down or swing, and the shot must not depend on that.
    const Vec3 aim = raised(aim_of(scene, person), weapon.lob);
    const Vec3 chest = pose_within(scene, person).apply(Weapon().offset);
    const bool raised_up = entity == person || tip.y > chest.y - 0.35F;
    return {short_of_walls(scene, person, chest, raised_up ? tip : chest + aim * 0.5F), aim};
  }
  const Pose base = pose_within(scene, entity);
  const Vec3 inside = base.apply({0.0F, inverse(base).apply(tip).y, 0.0F});
  return {short_of_walls(scene, entity, inside, tip), pose.forward()};
}

std::string name_of(const Scene& scene, Entity entity) {
  return scene.has<NodeName>(entity) ? scene.get<NodeName>(entity).text : "";
}

int view_lag_of(const Scene& scene, Entity source) {
  for (const Player& player : scene.players().all()) {
    if (player.view_lag > 0 && scene.alive(player.body) && lies_under(scene, source, player.body)) {
      return std::min(player.view_lag, longest_hindsight);
    }
  }
  return 0;
}

void launch(Scene& scene, Entity source, Entity entity, const Vec3& position,
            const Vec3& velocity) {
  const StableId owner = agent_of(scene, source);
  scene.transforms().teleport(
      entity, {position, facing(glm::normalize(velocity)), scene.transforms().local(entity).scale});
  scene.transforms().watch(entity);
  scene.edit<Projectile>(entity, [&](Projectile& shot) {
    shot.launched = true;
    shot.resting = shot.sunk = false;
    shot.age = 0.0F;
    shot.velocity = velocity;
    shot.owner = owner;
    shot.shooter = scene.id_of(root_of(scene, source));
    shot.hindsight = shot.on_hit == Projectile::OnHit::stop ? view_lag_of(scene, source) : 0;
  });
  if (scene.has<Switch>(entity)) {
    set_switch(scene, entity, "launched");
  }
  if (scene.has<Explosive>(entity)) {
    scene.registry().get<Explosive>(entity).owner = owner;
    if (scene.get<Projectile>(entity).timed) {
      light(scene, entity, owner, scene.get<Explosive>(entity).fuse);
    }
  }
  scene.events<Fired>().push({scene.id_of(entity), name_of(scene, entity), scene.id_of(source),
                              owner, scene.origin() + DVec3(position), velocity});
}

Vec3 strayed(const Vec3& direction, float degrees, std::uint64_t seed) {
  Random random(seed);
  const float off = glm::radians(degrees) * std::sqrt(random.unit());
  const float round = random.between(0.0F, 2.0F * pi);
  return facing(direction) *
         Vec3(std::sin(off) * std::cos(round), std::sin(off) * std::sin(round), -std::cos(off));
}

Vec3 arc_to(const Scene& scene, const Projectile& shot, const Vec3& offset) {
  return flat_arc(offset, shot.speed, gravity_of(scene) * shot.gravity);
}

bool can_act(const Scene& scene, Entity entity) {
  const Entity person = nearest_with<Character>(scene, entity);
  return !is_wrecked(scene, entity) && !scene.has<SwitchedOff>(entity) &&
         (person == no_entity || (scene.get<Character>(person).stance < Footing::down &&
                                  !scene.get<Character>(person).dead));
}

void pull_trigger(Scene& scene, Entity weapon) {
  if (const Result<Entity> shot = fire(scene, weapon); !shot) {
    warn_once(scene, shot.error().message);
  }
}

void work_weapons(Scene& scene, Busy<Weapon>& busy) {
  busy.visit([&](Entity entity) {
    auto& weapon = scene.registry().get<Weapon>(entity);
    if (count_down(weapon.ready_in) && weapon.firing) {
      weapon.firing = weapon.automatic;
      pull_trigger(scene, entity);
    }
    return scene.get<Weapon>(entity).firing || scene.get<Weapon>(entity).ready_in > 0.0F;
  });
  const auto& orders = scene.resource<PlayerOrders>();
  for (const Player& player : scene.players().all()) {
    const auto told = orders.find(player.id);
    if (!player.input.held(Button::fire) || !scene.alive(player.body) ||
        (told != orders.end() && told->second.frozen)) {
      continue;
    }
    if (const Entity weapon = weapon_of(scene, player.body);
        weapon != no_entity &&
        (scene.get<Weapon>(weapon).automatic || player.pressed(Button::fire))) {
      pull_trigger(scene, weapon);
    }
  }
}

}  // namespace

Entity weapon_of(const Scene& scene, Entity entity) {
  const Entity holder = nearest_with<Character>(scene, entity);
  Entity first = no_entity;
  const auto rank = [&](Entity node) { return std::pair(node != entity, scene.id_of(node)); };
  for (const Entity node : scene.transforms().subtree(entity)) {
    if (scene.has<Weapon>(node) && !scene.has<SwitchedOff>(node) &&
        nearest_with<Character>(scene, node) == holder &&
        (first == no_entity || rank(node) < rank(first))) {
      first = node;
    }
  }
  return first;
}

StableId agent_of(const Scene& scene, Entity entity) {
  const Entity root = root_of(scene, entity);
  Entity agent = nearest_with<Character>(scene, entity);
  agent = agent == no_entity ? driver_of(scene, root) : agent;
  return scene.id_of(agent == no_entity ? root : agent);
}

Result<Vec3> aim_for(Scene& scene, Entity weapon, const Vec3& point) {
  if (!scene.has_resource<Spawner>()) {
    return fail("prefabs come from a world, and there is none");
  }
  const Result<const Prefab*> prefab =
      scene.resource<Spawner>().prefab(scene.get<Weapon>(weapon).projectile);
  SPRAWL_TRY(prefab);
  SPRAWL_TRY(check_nodes(**prefab));
  Projectile shot;
  const ComponentType* type = scene.component_type("sprawl.projectile");
  for (const PrefabComponent& component : (*prefab)->nodes.front().components) {
    for (const PrefabField& field : scene.component_type(component.type) == type
                                        ? std::span(component.fields)
                                        : std::span<const PrefabField>()) {
      SPRAWL_TRY(type->schema.write(&shot, field.name, {field.numbers, field.text}));
    }
  }
  return arc_to(scene, shot, point - muzzle_of(scene, weapon).position);
}

Result<Entity> make_projectile(Scene& scene, const std::string& prefab) {
  Result<Entity> made = spawn_transient(scene, prefab, {});
  SPRAWL_TRY(made);
  if (!scene.has<Projectile>(*made)) {
    scene.destroy(*made);
    return fail("prefab '{}' has no <projectile> on its root, so it cannot fly", prefab);
  }
  const auto& shot = scene.get<Projectile>(*made);
  adopt(scene, *made, shot.lifetime > 0.0F || (shot.timed && scene.has<Explosive>(*made)));
  return made;
}

Result<Entity> fire(Scene& scene, Entity entity, std::optional<Vec3> point) {
  const Weapon weapon = scene.get<Weapon>(entity);
  if (weapon.ready_in > 0.0F || weapon.ammo == 0 || !can_act(scene, entity)) {
    return no_entity;
  }
  Result<Entity> made = make_projectile(scene, weapon.projectile);
  SPRAWL_TRY(made);
  scene.edit<Weapon>(entity, [](Weapon& spent) {
    spent.ready_in = spent.reload;
    spent.ammo -= spent.ammo > 0 ? 1 : 0;
  });
  const Projectile shot = scene.get<Projectile>(*made);
  const Muzzle muzzle = muzzle_of(scene, entity);
  const Vec3 way = strayed(point ? arc_to(scene, shot, *point - muzzle.position) : muzzle.direction,
                           weapon.spread, scene.id_of(*made));
  launch(scene, entity, *made, muzzle.position, way * shot.speed);
  play_effect(scene, weapon.effect, muzzle.position, way);
  if (weapon.noise > 0.0F) {
    scene.events<Danger>().push({scene.origin() + DVec3(muzzle.position), weapon.noise});
  }
  if (const Entity person = nearest_with<Character>(scene, entity); person == no_entity) {
    const Entity mount = body_owner(scene, entity);
    jolt(scene, mount, vehicle_body(scene, mount), -way * weapon.recoil, muzzle.position);
  } else if (weapon.lob > 0.0F) {
    play_gesture(scene, person, "throw");
  }
  return made;
}

Result<> throw_projectile(Scene& scene, Entity thrower, Entity projectile,
                          std::optional<Vec3> point) {
  if (!scene.has<Projectile>(projectile)) {
    return fail("the entity {} has no projectile, so it cannot be thrown",
                describe_entity(scene, projectile));
  }
  if (lies_under(scene, thrower, projectile)) {
    return fail("a thing cannot throw itself");
  }
  if (scene.transforms().parent(projectile) != no_entity) {
    SPRAWL_TRY(reparent(scene, projectile, no_entity));
  }
  const bool by_hand = scene.has<Character>(thrower);
  const Pose pose = pose_within(scene, thrower);
  const Vec3 start = short_of_walls(scene, thrower, pose.apply(hand / 2.0F), pose.apply(hand));
  const auto& shot = scene.get<Projectile>(projectile);
  const Vec3 aim = by_hand ? aim_of(scene, thrower) : pose.forward();
  launch(scene, thrower, projectile, start,
         point ? easy_arc(*point - start, shot.speed, gravity_of(scene) * shot.gravity)
               : raised(aim, throwing_lob) * shot.speed);
  if (by_hand) {
    play_gesture(scene, thrower, "throw");
  }
  return {};
}

void add_weapons(Scene& scene) {
  auto& busy = scene.add_resource<Busy<Weapon>>(scene);
  scene.schedule().add_closer("weapons", Phase::update, [&] { work_weapons(scene, busy); });
}

}  // namespace sprawl
