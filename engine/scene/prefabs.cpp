#include "scene/prefabs.hpp"

#include "scene/render_feed.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

Result<> check_node(const PrefabNode& node, std::size_t index) {
  const bool parent_is_earlier = node.parent >= 0 && std::cmp_less(node.parent, index);
  if (index == 0 ? node.parent != -1 : !parent_is_earlier) {
    return fail("the root comes first, and a parent before its children");
  }
  if (!is_sound({node.position, node.rotation, node.scale})) {
    return fail("a pose needs a finite position, a unit rotation and a scale above zero");
  }
  return {};
}

Result<> add_component(Scene& scene, Entity entity, const PrefabComponent& component) {
  const ComponentType* type = scene.component_type(component.type);
  if (type == nullptr) {
    return fail("there is no component '{}'", component.type);
  }
  return type->set(scene, entity, [&](void* made) -> Result<> {
    for (const PrefabField& field : component.fields) {
      SPRAWL_TRY(type->schema.write(made, field.name, {field.numbers, field.text}));
    }
    return {};
  });
}

/// Appends the node's entity to `made`, also if one of its components is then refused.
Result<> add_node(Scene& scene, const PrefabNode& node, const Instantiation& how,
                  std::vector<Entity>& made, std::map<StableId, std::uint64_t>& namesakes) {
  SPRAWL_TRY(check_node(node, made.size()));
  const Pose pose{node.position, glm::normalize(node.rotation), node.scale};
  NewEntity wanted{compose(how.pose, pose), how.parent, how.id};
  if (!made.empty()) {
    // By name, so that a saved change finds its node after others have been added to the prefab.
    wanted = {pose, made[node.parent], hash_text(node.name, scene.id_of(made[node.parent]))};
    wanted.id = hash_pair(wanted.id, namesakes[wanted.id]++);
  }
  if (scene.find(wanted.id) != no_entity) {
    return fail("the id {} is in use", wanted.id);
  }
  const Entity entity = made.emplace_back(scene.create(wanted));
  if (!node.name.empty()) {
    scene.add(entity, NodeName{node.name});
  }
  if (!node.mesh.empty()) {
    scene.add(entity, Render{node.mesh, how.tint});
  }
  for (const PrefabComponent& component : node.components) {
    SPRAWL_TRY(add_component(scene, entity, component));
  }
  return {};
}

}  // namespace

Result<Entity> instantiate(Scene& scene, const Prefab& prefab, const Instantiation& how) {
  if (prefab.nodes.empty()) {
    return fail("the prefab has no nodes");
  }
  std::vector<Entity> made;
  std::map<StableId, std::uint64_t> namesakes;
  for (const PrefabNode& node : prefab.nodes) {
    if (const Result<> added = add_node(scene, node, how, made, namesakes); !added) {
      scene.destroy(made.empty() ? no_entity : made[0]);
      return fail("node '{}': {}", node.name, added.error().message);
    }
  }
  return made[0];
}

void drop_unknown_components(Prefab& prefab, const Scene& scene) {
  for (PrefabNode& node : prefab.nodes) {
    std::erase_if(node.components, [&](const PrefabComponent& component) {
      return scene.component_type(component.type) == nullptr;
    });
  }
}

Entity find_node(const Scene& scene, Entity root, std::string_view name) {
  for (const Entity entity : scene.transforms().subtree(root)) {
    if (scene.has<NodeName>(entity) && scene.get<NodeName>(entity).text == name) {
      return entity;
    }
  }
  return no_entity;
}

}  // namespace sprawl
