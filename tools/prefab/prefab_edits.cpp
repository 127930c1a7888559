#include "prefab/prefab_edits.hpp"

#include <algorithm>

#include "core/nearest_name.hpp"

namespace sprawl {

Pose pose_of(const PrefabNode& node) {
  return {node.position, node.rotation, node.scale};
}

void set_pose(PrefabNode& node, const Pose& pose) {
  node.position = pose.position;
  node.rotation = pose.rotation;
  node.scale = pose.scale;
}

std::vector<Pose> placed_poses(const Prefab& prefab) {
  std::vector<Pose> poses;
  poses.reserve(prefab.nodes.size());
  for (const PrefabNode& node : prefab.nodes) {
    poses.push_back(node.parent < 0 ? pose_of(node) : compose(poses[node.parent], pose_of(node)));
  }
  return poses;
}

std::vector<bool> subtree_of(const Prefab& prefab, std::size_t top) {
  std::vector<bool> inside(prefab.nodes.size());
  inside[top] = true;
  for (std::size_t index = top + 1; index < inside.size(); ++index) {
    inside[index] = inside[prefab.nodes[index].parent];
  }
  return inside;
}

Result<std::size_t> find_under(const Prefab& prefab, std::size_t top, std::string_view name) {
  const std::vector<bool> inside = subtree_of(prefab, top);
  std::vector<std::string_view> names;
  std::vector<std::size_t> found;
  for (std::size_t index = top + 1; index < inside.size(); ++index) {
    if (const std::string& known = prefab.nodes[index].name; inside[index] && !known.empty()) {
      names.push_back(known);
      if (known == name) {
        found.push_back(index);
      }
    }
  }
  if (found.size() > 1) {
    return fail("{} nodes are called '{}'; give a path, such as PARENT/{}", found.size(), name,
                name);
  }
  if (found.size() == 1) {
    return found.front();
  }
  if (const std::size_t slash = name.find('/'); slash != std::string_view::npos) {
    return find_under(prefab, top, name.substr(0, slash)).and_then([&](std::size_t step) {
      return find_under(prefab, step, name.substr(slash + 1));
    });
  }
  return fail("there is no node '{}' here{}", name, nearest_name(name, names));
}

void graft(Prefab& prefab, std::size_t parent, Prefab branch) {
  const auto first = static_cast<std::int32_t>(prefab.nodes.size());
  for (PrefabNode& node : branch.nodes) {
    node.parent = node.parent < 0 ? static_cast<std::int32_t>(parent) : first + node.parent;
    prefab.nodes.push_back(std::move(node));
  }
}

void prune(Prefab& prefab, std::size_t node) {
  const std::vector<bool> doomed = subtree_of(prefab, node);
  std::vector<PrefabNode> kept;
  std::vector<std::int32_t> moved_to(doomed.size());
  for (std::size_t index = 0; index < doomed.size(); ++index) {
    if (!doomed[index]) {
      moved_to[index] = static_cast<std::int32_t>(kept.size());
      std::int32_t& parent = kept.emplace_back(std::move(prefab.nodes[index])).parent;
      parent = parent < 0 ? parent : moved_to[parent];
    }
  }
  prefab.nodes = std::move(kept);
}

void merge(PrefabNode& node, const PrefabComponent& component) {
  auto present = std::ranges::find(node.components, component.type, &PrefabComponent::type);
  if (present == node.components.end()) {
    present = node.components.insert(present, {component.type});
  }
  for (const PrefabField& field : component.fields) {
    if (component.type == "render" && field.name == "mesh") {
      node.mesh = field.text;  // So that a node's mesh is in one place.
      continue;
    }
    std::erase_if(present->fields, [&](const PrefabField& old) { return old.name == field.name; });
    present->fields.push_back(field);
  }
}

void tint_subtree(Prefab& prefab, std::size_t top, Colour tint) {
  const glm::dvec4 parts(tint.red, tint.green, tint.blue, tint.alpha);
  const std::vector<bool> inside = subtree_of(prefab, top);
  for (std::size_t index = top; index < inside.size(); ++index) {
    if (inside[index] && !prefab.nodes[index].mesh.empty()) {
      merge(prefab.nodes[index], {"render", {{"tint", {parts.r, parts.g, parts.b, parts.a}}}});
    }
  }
}

const PrefabField* find_field(const PrefabNode& node, std::string_view component,
                              std::string_view field) {
  const auto present = std::ranges::find(node.components, component, &PrefabComponent::type);
  if (present == node.components.end()) {
    return nullptr;
  }
  const auto given = std::ranges::find(present->fields, field, &PrefabField::name);
  return given == present->fields.end() ? nullptr : &*given;
}

}  // namespace sprawl
