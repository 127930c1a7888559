#include "vehicles/original_plan.hpp"

#include <algorithm>
#include <set>

#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::array<std::string_view, 8> measured_types{
    "name", "render", "collider", "body", "switch", "switch_case", "vehicle", "sprawl.turret"};
constexpr std::array<std::string_view, 8> handling_types{
    "chassis", "engine", "gearbox", "suspension", "tyres", "brakes", "steering", "assists"};

/// Gives a stand-in its id, and the other way round.
StableId twin_of(StableId id) {
  return id ^ 0x7717'7717'7717'7717U;
}

void keep_only(EntityRecord& node, std::span<const std::string_view> types) {
  std::erase_if(node.components, [&](const PrefabComponent& component) {
    return !std::ranges::contains(types, component.type);
  });
}

/// The nodes at and under `top`, with other ids, and with only what a vehicle is measured by.
TreeRecord stand_ins(const TreeRecord& original, StableId top) {
  TreeRecord copies;
  std::set<StableId> taken;
  for (const EntityRecord& node : original) {
    if (node.id == top || taken.contains(node.parent)) {
      taken.insert(node.id);
      copies.push_back({twin_of(node.id), twin_of(node.parent), node.pose, node.components});
      keep_only(copies.back(), measured_types);
    }
  }
  return copies;
}

}  // namespace

bool made_as_vehicle(const TreeRecord& original, StableId id) {
  const auto made = std::ranges::find(original, id, &EntityRecord::id);
  return made != original.end() &&
         std::ranges::any_of(made->components, [](const PrefabComponent& component) {
           return component.type == "vehicle" ||
                  std::ranges::contains(handling_types, component.type);
         });
}

Result<VehiclePlan> plan_as_made(Scene& scene, Entity root, const TreeRecord& original,
                                 Handling handling) {
  const StableId id = scene.id_of(root);
  TreeRecord copies = stand_ins(original, id);
  EntityRecord settings = handling == Handling::present
                              ? record_tree(scene, root).front()
                              : *std::ranges::find(original, id, &EntityRecord::id);
  keep_only(settings, handling_types);
  copies.front().components.append_range(settings.components);
  const float scale = pose_within(scene, root).scale;
  if (handling == Handling::present) {
    copies.front().pose.scale = scale;
  }
  std::vector<PendingLink> links;
  const Result<Entity> copy = restore_tree(scene, copies, links);
  SPRAWL_TRY(copy);
  scene.add<OwnBody>(*copy);
  if (!scene.has<Vehicle>(*copy)) {
    scene.add<Vehicle>(*copy);
  }
  settle_cases(scene);
  Result<VehiclePlan> plan = plan_vehicle(scene, *copy, [](Entity) { return std::nullopt; });
  if (plan) {
    for (VehiclePlan::Wheel& wheel : plan->wheels) {
      wheel.node = scene.find(twin_of(scene.id_of(wheel.node)));
    }
    plan->colliders.clear();
    plan->rollers.clear();
  }
  scene.destroy(*copy);
  return plan;
}

}  // namespace sprawl
