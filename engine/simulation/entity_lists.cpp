// The systems that keep entities in the sector lists.
#include <algorithm>

#include "physics/body_components.hpp"
#include "scene/system.hpp"
#include "simulation/world_systems.hpp"

namespace sprawl {
namespace {

/// Metres. The scales in a tree can multiply to anything, but the lists take only finite numbers.
constexpr float farthest_listed = 1e9F;

float within_reach(float metres) {
  return std::abs(metres) < farthest_listed ? metres : farthest_listed;
}

Vec3 centre_of(const Scene& scene, Entity entity, const Vec3& centre) {
  const Vec3 place = scene.transforms().world(entity).apply(centre);
  return {within_reach(place.x), within_reach(place.y), within_reach(place.z)};
}

void list_entities(const Matches<Listed>& matches, Scene& scene, View<Listed> listed,
                   SectorLists& lists) {
  Transforms& transforms = scene.transforms();
  for (const auto& [entity, gone] : matches.left) {
    lists.remove(gone.listing);
  }
  for (const Entity entity : matches.entered) {
    Listed& entry = listed.get<Listed>(entity);
    const Vec3 centre = centre_of(scene, entity, entry.centre);
    const float radius = within_reach(entry.radius * transforms.world(entity).scale);
    entry.listing =
        lists.add({entry.kind, Box{centre, centre}.grown(radius), scene.id_of(entity), entity});
    transforms.watch(entity);
  }
  for (const Entity entity : transforms.moved()) {
    if (listed.contains(entity)) {
      const Listed& entry = listed.get<Listed>(entity);
      lists.move(entry.listing, centre_of(scene, entity, entry.centre));
    }
  }
}

/// Lists the entities that physics has measured, unless a `Listed` says where they belong.
template <class Measured>
void list_extents(const Matches<Measured>& matches, const Matches<Listed>& chosen, Scene& scene,
                  SectorLists& lists) {
  auto& extents = scene.registry().storage<Measured>();
  const auto unlist = [&](const std::optional<Listing>& listing) {
    if (listing) {
      lists.remove(*listing);
    }
  };
  const auto review = [&](Entity entity) {
    if (!extents.contains(entity)) {
      return;
    }
    Extent& extent = extents.get(entity);
    unlist(std::exchange(extent.listing, std::nullopt));
    if (!scene.has<Listed>(entity)) {
      const Vec3 centre = centre_of(scene, entity, extent.centre);
      const Box bounds{centre - extent.half_size, centre + extent.half_size};
      extent.listing = lists.add({extent.kind, bounds, scene.id_of(entity), entity});
      scene.transforms().watch(entity);
    }
  };
  for (const auto& [entity, gone] : matches.left) {
    unlist(gone.listing);
  }
  for (const auto& [entity, gone] : chosen.left) {
    review(entity);
  }
  std::ranges::for_each(chosen.entered, review);
  std::ranges::for_each(matches.entered, review);
  for (const Entity entity :
       extents.empty() ? std::span<const Entity>() : scene.transforms().moved()) {
    if (extents.contains(entity) && extents.get(entity).listing) {
      const Extent& extent = extents.get(entity);
      lists.move(*extent.listing, centre_of(scene, entity, extent.centre));
    }
  }
}

}  // namespace

void add_sector_lists(Scene& scene, Sector origin) {
  scene.register_component(
      SchemaOf<Listed>("listed")
          .field("kind", &Listed::kind,
                 {.choices = {"building", "object", "vehicle", "pedestrian", "dummy"}})
          .field("centre", &Listed::centre, {.unit = "m", .min = -1e4, .max = 1e4})
          .field("radius", &Listed::radius, {.unit = "m", .min = 0, .max = 1e4}));
  scene.add_resource<SectorLists>(origin);
  add_system(scene, {.name = "sector lists", .phase = Phase::late}, list_entities);
  add_system(scene, {.name = "list bodies", .phase = Phase::late, .before = {"list triggers"}},
             list_extents<BodyExtent>);
  add_system(scene, {.name = "list triggers", .phase = Phase::late, .before = {"sector lists"}},
             list_extents<TriggerExtent>);
}

}  // namespace sprawl
