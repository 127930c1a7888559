#include "physics/survey.hpp"

#include "world/cooked_world.hpp"

namespace sprawl {

Survey::Survey(std::shared_ptr<const CookedWorld> world)
    : world_(std::move(world)), physics_({.most_body_pairs = 1024, .most_contacts = 1024}) {}

Result<> Survey::cover(const Rect& area) {
  if (!prefabs_) {
    Result<PrefabSolids> prefabs = read_prefab_solids(*world_);
    SPRAWL_TRY(prefabs);
    prefabs_ = std::move(*prefabs);
  }
  const SectorRange wanted = SectorRange::touching(area.grown(sector_overhang));
  for (const Sector sector : physics_.sectors()) {
    if (!wanted.contains(sector)) {
      physics_.remove_sector(sector);
    }
  }
  physics_.move_origin(Sector::containing(area.centre()));
  for (int index = 0; index < wanted.count(); ++index) {
    const Sector sector = wanted.at(index);
    if (!world_->contains(sector) || physics_.has_sector(sector)) {
      continue;
    }
    const Result<TerrainPatch> ground = world_->terrain({sector});
    SPRAWL_TRY(ground);
    const Result<SectorSolids> solids = world_->solids(sector);
    SPRAWL_TRY(solids);
    const Result<SectorShapes> shapes = SectorShapes::build(sector, *ground, *solids, *prefabs_);
    SPRAWL_TRY(shapes);
    physics_.add_sector(*shapes);
  }
  physics_.tidy();
  return {};
}

}  // namespace sprawl
