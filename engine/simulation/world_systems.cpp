#include "simulation/world_systems.hpp"

#include "physics/body_components.hpp"
#include "physics/physics_world.hpp"
#include "scene/system.hpp"
#include "simulation/world_memory.hpp"

namespace sprawl {
namespace {

void follow_lone_player(Scene& scene, float reach) {
  const std::span<const Player> players = scene.players().all();
  if (players.size() != 1 ||
      glm::distance(from_above(players[0].focus), from_above(scene.origin())) <= reach) {
    return;
  }
  move_origin(scene, Sector::containing(from_above(players[0].focus)));
}

void apply(const SectorChanges& changes, ActiveSectors& active, PhysicsWorld& physics,
           SectorLists& lists) {
  for (const Sector sector : changes.deactivated) {
    physics.remove_sector(sector);
    for (const Listing listing : active.listings[sector]) {
      lists.remove(listing);
    }
    active.listings.erase(sector);
  }
  for (const SectorContents* contents : changes.activated) {
    const Sector sector = contents->shapes.sector();
    physics.add_sector(contents->shapes);
    const Vec3 corner = physics.to_local(at_height(sector.corner(), 0.0));
    std::vector<Listing>& listings = active.listings[sector];
    listings.reserve(contents->things.size());
    for (Thing thing : contents->things) {
      thing.bounds = {thing.bounds.min + corner, thing.bounds.max + corner};
      listings.push_back(lists.add(thing));
    }
  }
}

Result<> exchange_entities(const SectorChanges& changes, const SectorStream& stream, Scene& scene) {
  auto& memory = scene.resource<WorldMemory>();
  if (!changes.deactivated.empty()) {
    memory.store_strays(scene, [&](Sector sector) { return stream.is_active(sector); });
  }
  for (const SectorContents* contents : changes.activated) {
    SPRAWL_TRY(memory.wake_sector(scene, contents->shapes.sector(), contents->entities));
  }
  return {};
}

void stream(Scene& scene, decltype(&SectorStream::update) update) {
  auto& active = scene.resource<ActiveSectors>();
  if (!active.status) {
    return;
  }
  follow_lone_player(scene, active.settings.origin_reach);
  std::vector<DVec2> foci;
  for (const Player& player : scene.players().all()) {
    foci.push_back(from_above(player.focus));
  }
  active.status = (active.stream.*update)(foci).and_then([&](const SectorChanges& changes) {
    apply(changes, active, scene.resource<PhysicsWorld>(), scene.resource<SectorLists>());
    return exchange_entities(changes, active.stream, scene);
  });
}

/// Slows bodies that near the world's edge, and stops those that have no active ground under them.
void keep_bodies_on_ground(PhysicsWorld& physics, const ActiveSectors& active) {
  constexpr double braking_zone = 150.0;  // Metres.
  constexpr float abyss = 15'000.0F;  // Metres. An endless fall would leave what a save can hold.
  const Rect bounds = active.area.grown(-active.settings.edge_margin);
  const Rect interior = bounds.grown(-braking_zone);
  for (const MovedBody& body : physics.moved()) {
    const DVec2 place = from_above(physics.to_world(body.pose.position));
    if (!physics.has_sector(Sector::containing(place)) || body.pose.position.y < -abyss) {
      physics.put_to_sleep(body.body);
    } else if (!interior.contains(place)) {
      // Past the bounds this is negative, and pushes back against an engine that keeps trying.
      const auto fastest = [&](const DVec2& room) {
        return Vec2(glm::sqrt(2.0 * active.settings.edge_braking * glm::max(room, 0.0)) +
                    glm::min(room, 0.0));
      };
      const BodyVelocity velocity = physics.velocity(body.body);
      const Vec2 allowed = glm::clamp(from_above(velocity.linear), -fastest(place - bounds.min),
                                      fastest(bounds.max - place));
      if (allowed != from_above(velocity.linear)) {
        physics.set_velocity(body.body, {at_height(allowed, velocity.linear.y), velocity.angular});
      }
    }
  }
}

void list_entities(const Matches<Listed>& matches, Scene& scene, View<Listed> listed,
                   SectorLists& lists) {
  Transforms& transforms = scene.transforms();
  const auto centre_of = [&](Entity entity) {
    return transforms.world(entity).apply(listed.get<Listed>(entity).centre);
  };
  for (const auto& [entity, gone] : matches.left) {
    lists.remove(gone.listing);
  }
  for (const Entity entity : matches.entered) {
    Listed& entry = listed.get<Listed>(entity);
    const Box bounds = Box{centre_of(entity), centre_of(entity)}.grown(entry.radius);
    entry.listing = lists.add({entry.kind, bounds, scene.id_of(entity), entity});
    transforms.watch(entity);
  }
  for (const Entity entity : transforms.moved()) {
    if (listed.contains(entity)) {
      lists.move(listed.get<Listed>(entity).listing, centre_of(entity));
    }
  }
}

/// Lists the entities that physics has measured, unless a `Listed` says where they belong.
template <class Measured>
void list_extents(const Matches<Measured>& matches, Scene& scene, SectorLists& lists) {
  auto& extents = scene.registry().storage<Measured>();
  Transforms& transforms = scene.transforms();
  for (const auto& [entity, gone] : matches.left) {
    if (gone.listing) {
      lists.remove(*gone.listing);
    }
  }
  for (const Entity entity : matches.entered) {
    if (Extent& extent = extents.get(entity); !scene.has<Listed>(entity)) {
      const Vec3 centre = transforms.world(entity).apply(extent.centre);
      const Box bounds{centre - extent.half_size, centre + extent.half_size};
      extent.listing = lists.add({extent.kind, bounds, scene.id_of(entity), entity});
      transforms.watch(entity);
    }
  }
  for (const Entity entity : extents.empty() ? std::span<const Entity>() : transforms.moved()) {
    if (extents.contains(entity) && extents.get(entity).listing) {
      const Extent& extent = extents.get(entity);
      lists.move(*extent.listing, transforms.world(entity).apply(extent.centre));
    }
  }
}

}  // namespace

void move_origin(Scene& scene, Sector origin) {
  scene.move_origin(at_height(origin.corner(), 0.0));
  scene.resource<PhysicsWorld>().move_origin(origin);
  scene.resource<SectorLists>().move_origin(origin);
}

void add_sector_lists(Scene& scene, Sector origin) {
  scene.register_component(
      SchemaOf<Listed>("listed")
          .field("kind", &Listed::kind,
                 {.choices = {"building", "object", "vehicle", "pedestrian", "dummy"}})
          .field("centre", &Listed::centre, {.unit = "m"})
          .field("radius", &Listed::radius, {.unit = "m", .min = 0}));
  scene.add_resource<SectorLists>(origin);
  add_system(scene, {.name = "sector lists", .phase = Phase::late}, list_entities);
  add_system(scene, {.name = "list bodies", .phase = Phase::late, .before = {"list triggers"}},
             list_extents<BodyExtent>);
  add_system(scene, {.name = "list triggers", .phase = Phase::late, .before = {"sector lists"}},
             list_extents<TriggerExtent>);
}

ActiveSectors& add_streaming(Scene& scene, TileRange tiles, SectorSource source,
                             const WorldSettings& settings, std::vector<std::string> users) {
  auto& active = scene.add_resource<ActiveSectors>(tiles, std::move(source), settings);
  add_system(scene, {.name = "streaming", .phase = Phase::input, .before = std::move(users)},
             [](Scene& whole) { stream(whole, &SectorStream::update); });
  add_system(scene, {.name = "ground limits", .phase = Phase::physics, .after = {"triggers"}},
             keep_bodies_on_ground);
  return active;
}

Result<> settle_sectors(Scene& scene) {
  stream(scene, &SectorStream::settle);
  return scene.resource<ActiveSectors>().status;
}

}  // namespace sprawl
