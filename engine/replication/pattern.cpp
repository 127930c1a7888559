#include "replication/pattern.hpp"

#include "combat/components.hpp"
#include "scene/records.hpp"

namespace sprawl {

void PackedFields::pack(const Scene& scene, const Schema& schema, const void* component) {
  bytes.clear();
  ends.clear();
  for (const Field& field : schema.fields) {
    if (field.rules.replicated && field.type == FieldType::entity) {
      const void* place = static_cast<const std::byte*>(component) + field.offset;
      net::write_value(bytes, field, component, scene.id_of(*static_cast<const Entity*>(place)));
    } else if (field.rules.replicated) {
      net::write_value(bytes, field, component);
    }
    ends.push_back(bytes.size());
  }
}

PackedFields pack_new(Scene& scene, const ComponentType& type,
                      std::span<const PrefabField> fields) {
  PackedFields packed;
  const Entity any = *scene.registry().view<Entity>().begin();
  // A component that is refused is never added, so this only borrows one.
  std::ignore = type.set(scene, any, [&](void* made) -> Result<> {
    for (const PrefabField& field : fields) {
      std::ignore = type.schema.write(made, field.name, {field.numbers, field.text});
    }
    if (auto* health = static_cast<Health*>(made);
        type.storage == &scene.registry().storage<Health>()) {
      health->full = health->full > 0.0F || fields.empty() ? health->full : health->points;
    }
    packed.pack(scene, type.schema, made);
    return std::unexpected(Error{});
  });
  return packed;
}

Pattern Pattern::of(Scene& scene, const Prefab& prefab) {
  const std::vector<net::NodeKey> keys = net::node_keys(prefab);
  const auto& types = scene.component_types();
  Pattern pattern;
  for (const EntityRecord& record : record_prefab(prefab, 0)) {
    const std::size_t index = pattern.nodes.size();
    const PrefabNode& source = prefab.nodes[index];
    pattern.skeleton.nodes.push_back({source.name, source.parent});
    Node& node = pattern.nodes.emplace_back(
        keys[index], index == 0 ? 0 : keys[source.parent], record.pose,
        !source.mesh.empty() &&
            !std::ranges::contains(source.components, "render", &PrefabComponent::type));
    for (const PrefabComponent& component : record.components) {
      const ComponentType* type = scene.component_type(component.type);
      if (type != nullptr && type->schema.replicated) {
        const auto place = std::ranges::find(types, type->storage, &ComponentType::storage);
        node.components.emplace_back(place - types.begin(),
                                     pack_new(scene, *type, component.fields));
      }
    }
    std::ranges::sort(node.components, {}, [](const auto& entry) { return entry.first; });
  }
  return pattern;
}

net::Catalogue catalogue_of(const Scene& scene, std::vector<std::string> prefabs) {
  net::Catalogue catalogue{.prefabs = std::move(prefabs)};
  std::ranges::sort(catalogue.prefabs);
  for (const ComponentType& type : scene.component_types()) {
    net::Catalogue::Type& listed = catalogue.types.emplace_back(type.schema.name);
    for (const Field& field : type.schema.fields) {
      listed.fields.push_back(
          {field.rules.replicated ? field.name : "", field.type, field.rules.step});
    }
  }
  return catalogue;
}

}  // namespace sprawl
