#include "combat/breakables.hpp"

#include <algorithm>

#include "characters/seats.hpp"
#include "combat/blasts.hpp"
#include "combat/breaking.hpp"
#include "combat/components.hpp"
#include "combat/debris.hpp"
#include "combat/explosions.hpp"
#include "combat/health.hpp"
#include "combat/stumps.hpp"
#include "core/log.hpp"
#include "effects/effects.hpp"
#include "effects/lights.hpp"
#include "physics/body_components.hpp"
#include "physics/scenery.hpp"
#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"
#include "scene/sounds.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace {

constexpr std::string_view component_name = "sprawl.breakable";
constexpr float least_ramming_mass = 120.0F;  ///< Kilograms; more than a person or any debris.

/// What the prefabs of placements say, by the hash of their names. Each is read when first hit.
struct SceneryKinds {
  struct Kind {
    std::string prefab;
    bool read = false;
    std::optional<Breakable> breakable;
  };
  std::map<std::uint64_t, Kind> kinds;
};

const SceneryKinds::Kind* breakable_kind(Scene& scene, const Fixture& fixture) {
  auto& kinds = scene.resource<SceneryKinds>().kinds;
  const auto found = kinds.find(fixture.placement.prefab);
  if (found == kinds.end() || scene.resource<Stumps>().has(fixture.sector, fixture.placement.id)) {
    return nullptr;
  }
  SceneryKinds::Kind& kind = found->second;
  if (!std::exchange(kind.read, true)) {
    const Result<const Prefab*> prefab = scene.resource<Spawner>().prefab(kind.prefab);
    for (const PrefabComponent& component :
         prefab ? (*prefab)->nodes.front().components : std::vector<PrefabComponent>()) {
      if (component.type == component_name) {
        Breakable& made = kind.breakable.emplace();
        for (const PrefabField& field : component.fields) {  // The cooker has checked them.
          std::ignore = scene.component_type(component_name)
                            ->schema.write(&made, field.name, {field.numbers, field.text});
        }
      }
    }
  }
  return kind.breakable ? &kind : nullptr;
}

/// What lies on the ground is in nobody's way, and is dark.
void make_harmless(Scene& scene, Entity root) {
  for (const Entity node : scene.transforms().subtree(root)) {
    scene.remove<Breakable>(node);
    scene.remove<Collider>(node);
    scene.remove<Body>(node);
    scene.remove<Light>(node);
  }
}

void burst(Scene& scene, const Breakable& breakable, const Box& bounds, const Vec3& push,
           bool silent = false) {
  const Vec3 half = glm::min(bounds.size() / 2.0F, Vec3(1.0F));
  const DVec3 place =
      scene.origin() + DVec3(at_height(from_above(bounds.centre()), bounds.min.y + half.y + 0.1F));
  throw_debris(scene, {place, breakable.pieces, push, 2.0F + 0.2F * glm::length(push), half});
  if (!silent && !breakable.effect.empty()) {
    play_effect(scene, breakable.effect, Vec3(place - scene.origin()));
  }
  if (!silent && !breakable.sound.empty()) {
    scene.events<SoundEvent>().push({.name = breakable.sound, .position = place});
  }
}

/// `no_entity` if there is no such prefab.
Entity leave_behind(Scene& scene, const std::string& prefab, const Instantiation& how) {
  const Result<Entity> left = spawn_prefab(scene, prefab, how);
  if (!left) {
    log_warning("breakable: {}", left.error().message);
  }
  return left.value_or(no_entity);
}

/// Gives what is left of it, if anything.
Entity clear_away(Scene& scene, Entity entity) {
  for (const Entity rider : riders_of(scene, entity)) {
    leave(scene, rider);
  }
  const std::string remains = scene.get<Breakable>(entity).remains;
  if (remains.empty() && scene.get<Breakable>(entity).topples) {
    scene.remove<Shattered>(entity);
    return entity;
  }
  const Pose pose = scene.transforms().world(entity);
  scene.destroy(entity);
  return remains.empty() ? no_entity : leave_behind(scene, remains, {pose});
}

void finish_off(Scene& scene, Entity entity, const Box& bounds, const Vec3& push, bool silent) {
  const auto& breakable = scene.get<Breakable>(entity);
  const bool topples = breakable.topples;
  burst(scene, breakable, bounds, push, silent);
  if (const Entity left = clear_away(scene, entity); left != no_entity && topples) {
    make_harmless(scene, left);
    topple(scene, left, bounds.size().y, push);
  }
}

Box bounds_of(const Scene& scene, Entity entity) {
  const Pose& pose = scene.transforms().world(entity);
  const BodyExtent* extent = scene.registry().try_get<BodyExtent>(entity);
  const Vec3 centre = pose.apply(extent != nullptr ? extent->centre : Vec3(0.0F, 0.5F, 0.0F));
  const Vec3 half = extent != nullptr ? extent->half_size : Vec3(0.5F);
  return {centre - half, centre + half};
}

/// Offers each breakable in the box to `judge`, which gives the push with which it breaks, if any.
void break_within(Scene& scene, const Box& box, const auto& judge) {
  for (const Fixture& fixture : fixtures_within(scene.resource<PhysicsWorld>(), box)) {
    if (const Breakable* breakable = breakable_of(scene, fixture)) {
      if (const std::optional<Vec3> push = judge(*breakable, fixture.bounds, no_entity)) {
        uproot(scene, fixture, *push);
      }
    }
  }
  if (scene.registry().storage<Breakable>().empty()) {
    return;
  }
  const auto& lists = scene.resource<SectorLists>();
  std::vector<Listing> listings;
  lists.within_box(box, Kind::object, listings);
  std::vector<Thing> things;
  for (const Listing listing : listings) {
    Thing thing = lists.thing(listing);
    if (thing.entity = breakable_of(scene, thing.entity); thing.entity != no_entity) {
      things.push_back(thing);
    }
  }
  std::ranges::sort(things, {}, &Thing::id);
  for (const Thing& thing : things) {
    if (scene.alive(thing.entity) && scene.has<Breakable>(thing.entity)) {
      if (const auto push = judge(scene.get<Breakable>(thing.entity), thing.bounds, thing.entity)) {
        break_entity(scene, thing.entity, thing.bounds, *push);
      }
    }
  }
}

/// Whether it is worth a closer look. Any number of threads may ask.
bool may_ram(const Scene& scene, const Mover& mover, std::vector<Listing>& listings) {
  const auto& lists = scene.resource<SectorLists>();
  lists.within_box(mover.bounds(), Kind::object, listings);
  const auto is_in_the_way = [&](Listing listing) {
    const Thing thing = lists.thing(listing);
    return mover.touches(thing.bounds) && breakable_of(scene, thing.entity) != no_entity;
  };
  return std::ranges::any_of(listings, is_in_the_way) ||
         !fixtures_within(scene.resource<PhysicsWorld>(), mover.bounds()).empty();
}

std::vector<Mover> rammers(Scene& scene) {
  std::vector<Mover> movers =
      heavy_movers(scene.resource<PhysicsWorld>(), least_ramming_mass, 2.0F * tick_seconds);
  in_runs(scene, movers.size(), 128, [&](std::size_t first, std::size_t end) {
    std::vector<Listing> listings;
    for (Mover& mover : std::span(movers).subspan(first, end - first)) {
      mover.body = may_ram(scene, mover, listings) ? mover.body : BodyId::none;
    }
  });
  std::erase_if(movers, [](const Mover& mover) { return mover.body == BodyId::none; });
  return movers;
}

/// Breaks things just before they are hit, since the solver would stop the body dead at them.
void ram(Scene& scene) {
  constexpr float most_lost = 0.4F;  // Of the speed.
  auto& physics = scene.resource<PhysicsWorld>();
  for (Mover& mover : rammers(scene)) {
    const Vec3 before = mover.velocity;
    const auto judge = [&](const Breakable& breakable, const Box& bounds,
                           Entity entity) -> std::optional<Vec3> {
      const float speed = glm::length(mover.velocity);
      const Vec3 towards = at_height(from_above(bounds.centre() - mover.centre.position), 0.0F);
      const bool hard =
          mover.mass * speed >= breakable.impulse && glm::dot(mover.velocity, towards) > 0.0F;
      if (entity == Entity{mover.owner} || !(hard || mover.mass >= breakable.crushed_by) ||
          !mover.touches(bounds)) {
        return std::nullopt;
      }
      mover.velocity *= 1.0F - std::min(most_lost, breakable.impulse / (mover.mass * speed + 1.0F));
      return mover.velocity + towards * 0.3F;
    };
    break_within(scene, mover.bounds(), judge);
    if (mover.velocity != before) {
      physics.set_velocity(mover.body, {mover.velocity, physics.velocity(mover.body).angular});
    }
  }
  scene.resource<Stumps>().apply();
}

void clear_shattered(Scene& scene) {
  std::vector<std::pair<StableId, Entity>> due;
  for (auto [entity, shattered] : scene.registry().view<Shattered>().each()) {
    if (--shattered.ticks <= 0) {
      due.emplace_back(scene.id_of(entity), entity);
    }
  }
  std::ranges::sort(due);
  for (const auto& [id, entity] : due) {
    if (breakable_of(scene, entity) == entity) {
      finish_off(scene, entity, bounds_of(scene, entity), Vec3(scene.get<Shattered>(entity).push),
                 true);
    } else if (scene.alive(entity)) {
      scene.remove<Shattered>(entity);
    }
  }
}

}  // namespace

Entity breakable_of(const Scene& scene, Entity entity) {
  while (entity != no_entity && scene.alive(entity) && !scene.has<Breakable>(entity)) {
    entity = scene.transforms().parent(entity);
  }
  const bool found = entity != no_entity && scene.alive(entity);
  return found && !holds_player(scene, entity) ? entity : no_entity;
}

const Breakable* breakable_of(Scene& scene, const Fixture& fixture) {
  const SceneryKinds::Kind* kind = breakable_kind(scene, fixture);
  return kind != nullptr ? &*kind->breakable : nullptr;
}

void uproot(Scene& scene, const Fixture& fixture, const Vec3& push) {
  const SceneryKinds::Kind* kind = breakable_kind(scene, fixture);
  if (kind == nullptr) {
    return;
  }
  const Breakable& breakable = *kind->breakable;
  const Placement& placement = fixture.placement;
  const Pose pose{
      Vec3(at_height(fixture.sector.corner(), 0.0) - scene.origin()) + placement.position,
      glm::angleAxis(placement.yaw, Vec3(0.0F, 1.0F, 0.0F)), placement.scale};
  Entity left = no_entity;
  if (breakable.topples || !breakable.remains.empty()) {
    left = leave_behind(scene, breakable.remains.empty() ? kind->prefab : breakable.remains,
                        {pose, placement.tint});
  }
  if (left != no_entity && breakable.topples) {
    make_harmless(scene, left);
    topple(scene, left, fixture.bounds.size().y, push);
  }
  if (left = left != no_entity ? left : leave_behind(scene, "nothing", {pose}); left != no_entity) {
    scene.add(left, Stump{placement.id});
  }
  burst(scene, breakable, fixture.bounds, push);
}

void break_entity(Scene& scene, Entity entity, const Box& bounds, const Vec3& push, int wait) {
  if (leave_to_owner(scene, entity, {.kind = Errand::Kind::shatter, .push = push})) {
    return;
  }
  if (scene.has<Explosive>(entity) && !(scene.has<Health>(entity) && is_wrecked(scene, entity))) {
    light(scene, entity, 0, 0.1F);  // Its blast comes first.
    return;
  }
  if (wait > 0) {
    scene.registry().emplace_or_replace<Shattered>(entity, wait, push);
  } else {
    finish_off(scene, entity, bounds, push, false);
  }
}

void shatter(Scene& scene, Entity entity, const Vec3& push) {
  if (breakable_of(scene, entity) == entity) {
    break_entity(scene, entity, bounds_of(scene, entity), push);
  }
}

void add_breakables(Scene& scene, const std::vector<std::string>& prefabs) {
  scene.register_component(
      SchemaOf<Breakable>(std::string(component_name))
          .field("impulse", &Breakable::impulse, {.unit = "N s", .min = 0, .max = 1e9})
          .field("crushed_by", &Breakable::crushed_by, {.unit = "kg", .min = 0, .max = 1e9})
          .field("blast", &Breakable::blast, {.min = 0, .max = 1e9})
          .field("topples", &Breakable::topples)
          .field("remains", &Breakable::remains)
          .field("pieces", &Breakable::pieces)
          .field("effect", &Breakable::effect)
          .field("sound", &Breakable::sound));
  scene.register_component(SchemaOf<Shattered>("sprawl.shattered")
                               .field("ticks", &Shattered::ticks, {.min = 0, .max = 10'000})
                               .field("push", &Shattered::push, {.unit = "m/s"})
                               .server_only());
  auto& kinds = scene.add_resource<SceneryKinds>().kinds;
  for (const std::string& prefab : prefabs) {
    kinds[hash_text(prefab)] = {prefab};
  }
  add_stumps(scene);
  add_debris(scene);
  scene.schedule().add_closer("clearing", Phase::input, [&scene] { clear_shattered(scene); });
  scene.schedule().add_closer("ramming", Phase::input, [&scene] { ram(scene); });
}

}  // namespace sprawl
