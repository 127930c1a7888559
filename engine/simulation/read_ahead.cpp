#include "simulation/read_ahead.hpp"

#include <algorithm>
#include <set>

#include "animation/rigs.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

struct Needs {
  std::set<std::pair<ShapeKind, std::string>> shapes;
  std::set<std::string> measured_meshes;
  std::set<std::string> rigs;
};

/// What a node's colliders and meshes are a part of.
enum class Owner : std::uint8_t { fixed, dynamic, vehicle, vehicle_of_colliders };

/// None if the node lacks the component, and empty if it leaves the field at its default.
std::optional<std::string> text_of(const PrefabNode& node, std::string_view type,
                                   std::string_view field) {
  const auto component = std::ranges::find(node.components, type, &PrefabComponent::type);
  if (component == node.components.end()) {
    return std::nullopt;
  }
  const auto given = std::ranges::find(component->fields, field, &PrefabField::name);
  return given == component->fields.end() ? "" : given->text;
}

Owner owner_at(const PrefabNode& node, Owner above) {
  if (text_of(node, "vehicle", "")) {
    return text_of(node, "chassis", "shape") == "colliders" ? Owner::vehicle_of_colliders
                                                            : Owner::vehicle;
  }
  if (const std::optional<std::string> kind = text_of(node, "body", "kind")) {
    return kind == "static" || kind == "kinematic" ? Owner::fixed : Owner::dynamic;
  }
  return above;
}

void add_needs(const Prefab& prefab, Needs& needs) {
  std::vector<Owner> owners;
  for (const PrefabNode& node : prefab.nodes) {
    const Owner owner =
        owners.emplace_back(owner_at(node, node.parent < 0 ? Owner::fixed : owners[node.parent]));
    if (const auto shape = text_of(node, "collider", "shape");
        (shape == "hull" || shape == "mesh") && owner != Owner::vehicle) {
      needs.shapes.emplace(
          shape == "mesh" && owner == Owner::fixed ? ShapeKind::mesh : ShapeKind::hull,
          text_of(node, "collider", "mesh").value_or(""));
    }
    if (owner >= Owner::vehicle && !node.mesh.empty()) {
      needs.measured_meshes.insert(node.mesh);
    }
    for (const std::string_view field : {"rig", "clips_from"}) {
      needs.rigs.insert(text_of(node, "animator", field).value_or(""));
    }
  }
  needs.rigs.erase("");
}

/// What fails here fails again on the tick, which tells of it with the entity's name and place.
void prepare(SectorContents& contents, ShapeLibrary& shapes, Rigs* rigs) {
  Needs needs;
  for (const PlacedEntity& placed : contents.entities.placed) {
    if (check_nodes(placed.prefab)) {
      add_needs(placed.prefab, needs);
    }
  }
  for (const auto& [kind, mesh] : needs.shapes) {
    contents.prepared.push_back(shapes.prepare(kind, mesh).value_or(CollisionShape()));
  }
  for (const std::string& mesh : needs.measured_meshes) {
    std::ignore = shapes.mesh_bounds(mesh);
  }
  for (const std::string& rig : rigs != nullptr ? needs.rigs : std::set<std::string>()) {
    rigs->prepare(rig);
  }
}

}  // namespace

SectorSource reading_ahead(SectorSource source, Scene& scene) {
  Rigs* rigs = scene.has_resource<Rigs>() ? &scene.resource<Rigs>() : nullptr;
  return
      [source = std::move(source), &shapes = scene.resource<ShapeLibrary>(), rigs](Sector sector) {
        Result<SectorContents> contents = source(sector);
        if (contents) {
          prepare(*contents, shapes, rigs);
        }
        return contents;
      };
}

}  // namespace sprawl
