#include "simulation/sector_stream.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

/// Holds the prefab's solids however it is turned. One with none is listed as a point.
Box bounds_of(const Placement& placement, const PrefabSolids& prefabs) {
  Box bounds{placement.position, placement.position};
  if (const auto prefab = prefabs.find(placement.prefab); prefab != prefabs.end()) {
    for (const PrefabSolid& solid : prefab->second) {
      const float radius = glm::length(from_above(glm::abs(solid.centre) + solid.half_size));
      const Vec3 middle{0.0F, solid.centre.y, 0.0F};
      const Vec3 half{radius, solid.half_size.y, radius};
      bounds.add(placement.position + (middle - half) * placement.scale);
      bounds.add(placement.position + (middle + half) * placement.scale);
    }
  }
  return bounds;
}

Result<SectorContents> load(const CookedWorld& world, const PrefabSolids& prefabs, Sector sector) {
  const Result<TerrainPatch> ground = world.terrain({sector});
  SPRAWL_TRY(ground);
  const Result<SectorSolids> solids = world.solids(sector);
  SPRAWL_TRY(solids);
  Result<SectorShapes> shapes = SectorShapes::build(sector, *ground, *solids, prefabs);
  SPRAWL_TRY(shapes);
  Result<SectorEntities> entities = world.entities(sector);
  SPRAWL_TRY(entities);

  SectorContents contents{.shapes = std::move(*shapes), .entities = std::move(*entities)};
  contents.things.reserve(solids->buildings.size() + solids->placements.size());
  for (const BuildingOutline& building : solids->buildings) {
    contents.things.push_back({Kind::building, building.bounds, building.id});
  }
  for (const Placement& placement : solids->placements) {
    contents.things.push_back({Kind::object, bounds_of(placement, prefabs), placement.id});
  }
  return contents;
}

}  // namespace

Result<SectorSource> cooked_sectors(std::shared_ptr<const CookedWorld> world) {
  Result<PrefabSolids> prefabs = read_prefab_solids(*world);
  SPRAWL_TRY(prefabs);
  return [world = std::move(world), solids = std::move(*prefabs)](Sector sector) {
    return load(*world, solids, sector);
  };
}

}  // namespace sprawl
