#include "physics/survey.hpp"

#include "physics/body_book.hpp"
#include "physics/body_systems.hpp"
#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

/// Leaves out the colliders of whatever moves, and components that the scene does not know.
Prefab fixed_part_of(Prefab prefab, const Scene& scene) {
  const auto is_static = [](const PrefabField& field) {
    return field.name == "kind" && field.text == "static";
  };
  std::vector<bool> moves;
  for (PrefabNode& node : prefab.nodes) {
    bool moving =
        node.parent >= 0 && std::cmp_less(node.parent, moves.size()) && moves[node.parent];
    for (const PrefabComponent& component : node.components) {
      moving |= component.type == "vehicle" ||
                (component.type == "body" && std::ranges::none_of(component.fields, is_static));
    }
    moves.push_back(moving);
    std::erase_if(node.components, [&](const PrefabComponent& component) {
      return scene.component_type(component.type) == nullptr ||
             (moving && (component.type == "collider" || component.type == "body"));
    });
  }
  return prefab;
}

}  // namespace

Survey::Survey(std::shared_ptr<const CookedWorld> world)
    : world_(std::move(world)),
      scene_(std::make_unique<Scene>(jobs_)),
      physics_(add_physics(*scene_, {.most_body_pairs = 1024, .most_contacts = 1024}, {}, world_)) {
}

Survey::~Survey() = default;

Result<> Survey::add_sector(Sector sector) {
  const Result<TerrainPatch> ground = world_->terrain({sector});
  SPRAWL_TRY(ground);
  const Result<SectorSolids> solids = world_->solids(sector);
  SPRAWL_TRY(solids);
  const Result<SectorShapes> shapes = SectorShapes::build(sector, *ground, *solids, *prefabs_);
  SPRAWL_TRY(shapes);
  physics_.add_sector(*shapes);
  Result<SectorEntities> entities = world_->entities(sector);
  SPRAWL_TRY(entities);
  const Pose corner{physics_.to_local(at_height(sector.corner(), 0.0))};
  for (PlacedEntity& placed : entities->placed) {
    const Result<Entity> root =
        instantiate(*scene_, fixed_part_of(std::move(placed.prefab), *scene_), {.pose = corner});
    SPRAWL_TRY(root);
    placed_[sector].push_back(*root);
  }
  return {};
}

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
      for (const Entity root : std::exchange(placed_[sector], {})) {
        scene_->destroy(root);
      }
    }
  }
  const Sector origin = Sector::containing(area.centre());
  physics_.move_origin(origin);
  scene_->move_origin(at_height(origin.corner(), 0.0));
  for (int index = 0; index < wanted.count(); ++index) {
    if (const Sector sector = wanted.at(index);
        world_->contains(sector) && !physics_.has_sector(sector)) {
      SPRAWL_TRY(add_sector(sector));
    }
  }
  settle_cases(*scene_);
  scene_->resource<BodyBook>().update(*scene_, physics_);
  physics_.tidy();
  return {};
}

}  // namespace sprawl
