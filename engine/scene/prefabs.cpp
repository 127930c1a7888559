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
Result<> add_node(Scene& scene, const PrefabNode& node, const Instantiation& how, StableId id,
                  std::vector<Entity>& made) {
  if (scene.find(id) != no_entity) {
    return fail("the id {} is in use", id);
  }
  const Pose pose{node.position, glm::normalize(node.rotation), node.scale};
  const Entity entity = made.emplace_back(
      scene.create(made.empty() ? NewEntity{compose(how.pose, pose), how.parent, id}
                                : NewEntity{pose, made[node.parent], id}));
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

Result<> check_nodes(const Prefab& prefab) {
  if (prefab.nodes.empty()) {
    return fail("the prefab has no nodes");
  }
  for (std::size_t index = 0; index < prefab.nodes.size(); ++index) {
    if (const Result<> checked = check_node(prefab.nodes[index], index); !checked) {
      return fail("node '{}': {}", prefab.nodes[index].name, checked.error().message);
    }
  }
  return {};
}

std::vector<StableId> node_ids(const Prefab& prefab, StableId root) {
  std::vector<StableId> ids{root};
  std::map<StableId, std::uint64_t> namesakes;
  for (const PrefabNode& node : std::span(prefab.nodes).subspan(1)) {
    // By name, so that a saved change finds its node after others have been added to the prefab.
    const StableId named = hash_text(node.name, ids[node.parent]);
    ids.push_back(hash_pair(named, namesakes[named]++));
  }
  return ids;
}

Result<Entity> instantiate(Scene& scene, const Prefab& prefab, const Instantiation& how) {
  SPRAWL_TRY(check_nodes(prefab));
  std::vector<Entity> made;
  std::vector<StableId> ids{how.id};
  for (const PrefabNode& node : prefab.nodes) {
    if (made.size() == 1) {
      ids = node_ids(prefab, scene.id_of(made[0]));
    }
    if (const Result<> added = add_node(scene, node, how, ids[made.size()], made); !added) {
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
