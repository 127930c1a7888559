#include "scene/records.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "scene/prefabs.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// The item whose `key` has that value, or null.
template <class Items, class Value, class Key>
auto* find_in(Items& items, const Value& value, Key key) {
  const auto found = std::ranges::find(items, value, key);
  return found == items.end() ? nullptr : &*found;
}

PrefabComponent record_component(const Scene& scene, const ComponentType& type, Entity entity) {
  const auto* component = static_cast<const std::byte*>(type.storage->value(entity));
  PrefabComponent record{type.schema.name};
  for (const Field& field : type.schema.fields) {
    FieldValue value = field.read(component);
    if (field.type == FieldType::entity) {
      value.text =
          std::to_string(scene.id_of(*reinterpret_cast<const Entity*>(component + field.offset)));
    }
    record.fields.push_back({field.name, std::move(value.numbers), std::move(value.text)});
  }
  return record;
}

/// Whether a field that was given as `before` is read back as `after`.
bool is_same(const Field& field, const PrefabField& before, const PrefabField& after) {
  if (field.type == FieldType::colour && before.numbers.size() == 3) {
    return after.numbers.back() == 255 &&
           std::ranges::equal(before.numbers, std::span(after.numbers).first(3));
  }
  return before.text == after.text &&
         std::ranges::equal(before.numbers, after.numbers, [](double given, double held) {
           return given == held || static_cast<float>(given) == held;
         });
}

bool is_default(const Field& field, const PrefabField& now) {
  return field.type == FieldType::entity
             ? now.text == "0"
             : now.numbers == field.default_value.numbers && now.text == field.default_value.text;
}

PrefabComponent changed_fields(const Schema& schema, const PrefabComponent& before,
                               const PrefabComponent& after) {
  PrefabComponent changed{after.type};
  for (const PrefabField& now : after.fields) {
    const Field& field = *schema.find(now.name);
    const auto old = std::ranges::find_last(before.fields, now.name, &PrefabField::name);
    if (field.rules.saved &&
        !(old.empty() ? is_default(field, now) : is_same(field, old.front(), now))) {
      changed.fields.push_back(now);
    }
  }
  return changed;
}

EntityChange change_of(const Scene& scene, const EntityRecord& before, const EntityRecord& after) {
  EntityChange change{.id = after.id,
                      .moved = before.parent != after.parent || before.pose != after.pose,
                      .parent = after.parent,
                      .pose = after.pose};
  change.pose.scale = before.pose.scale == after.pose.scale ? 0.0F : after.pose.scale;
  for (const PrefabComponent& component : after.components) {
    const auto* old = find_in(before.components, component.type, &PrefabComponent::type);
    if (old == nullptr) {
      change.added.push_back(component);
    } else if (auto changed =
                   changed_fields(scene.component_type(component.type)->schema, *old, component);
               !changed.fields.empty()) {
      change.changed.push_back(std::move(changed));
    }
  }
  for (const PrefabComponent& component : before.components) {
    if (!std::ranges::contains(after.components, component.type, &PrefabComponent::type)) {
      change.removed.push_back(component.type);
    }
  }
  return change;
}

void apply(const EntityChange& change, EntityRecord& entity) {
  if (change.moved) {
    entity.parent = change.parent;
    const float scale = change.pose.scale == 0.0F ? entity.pose.scale : change.pose.scale;
    entity.pose = {change.pose.position, change.pose.rotation, scale};
  }
  std::erase_if(entity.components, [&](const PrefabComponent& component) {
    return std::ranges::contains(change.removed, component.type) ||
           std::ranges::contains(change.added, component.type, &PrefabComponent::type);
  });
  entity.components.append_range(change.added);
  for (const PrefabComponent& changed : change.changed) {
    if (auto* component = find_in(entity.components, changed.type, &PrefabComponent::type)) {
      component->fields.append_range(changed.fields);  // The later of two values wins.
    }
  }
}

/// Starting from the first, and leaving out those that do not descend from it.
TreeRecord parents_first(TreeRecord record) {
  std::multimap<StableId, EntityRecord*> children;
  for (EntityRecord& entity : std::span(record).subspan(1)) {
    children.emplace(entity.parent, &entity);
  }
  TreeRecord ordered;
  ordered.push_back(std::move(record.front()));
  for (std::size_t index = 0; index < ordered.size(); ++index) {
    const StableId parent = ordered[index].id;
    for (auto [child, end] = children.equal_range(parent); child != end; ++child) {
      ordered.push_back(std::move(*child->second));
    }
    children.erase(parent);
  }
  return ordered;
}

Result<> restore_component(Scene& scene, Entity entity, const PrefabComponent& record,
                           std::vector<PendingLink>& links) {
  const ComponentType* type = scene.component_type(record.type);
  if (type == nullptr) {
    return fail("there is no component '{}'", record.type);
  }
  return type->set(scene, entity, [&](void* made) -> Result<> {
    for (const PrefabField& field : record.fields) {
      if (const Field* known = type->schema.find(field.name);
          known != nullptr && known->type == FieldType::entity) {
        StableId target = 0;
        std::from_chars(field.text.data(), field.text.data() + field.text.size(), target);
        links.push_back({entity, record.type, field.name, target});
      } else {
        SPRAWL_TRY(type->schema.write(made, field.name, {field.numbers, field.text}));
      }
    }
    return {};
  });
}

Result<> restore_entity(Scene& scene, const EntityRecord& record, Entity& root,
                        std::vector<PendingLink>& links) {
  if (record.id == 0 || scene.find(record.id) != no_entity) {
    return fail("its id is in use");
  }
  if (!is_sound(record.pose)) {
    return fail("its pose is not a real one");
  }
  const Entity parent = root == no_entity ? no_entity : scene.find(record.parent);
  const Entity entity = scene.create({record.pose, parent, record.id});
  root = root == no_entity ? entity : root;
  for (const PrefabComponent& component : record.components) {
    SPRAWL_TRY(restore_component(scene, entity, component, links));
  }
  return {};
}

}  // namespace

TreeRecord record_tree(const Scene& scene, Entity root) {
  TreeRecord record;
  for (const Entity entity : scene.transforms().subtree(root)) {
    const StableId parent = entity == root ? 0 : scene.id_of(scene.transforms().parent(entity));
    record.push_back({scene.id_of(entity), parent, scene.transforms().local(entity)});
    for (const ComponentType& type : scene.component_types()) {
      if (type.storage->contains(entity)) {
        record.back().components.push_back(record_component(scene, type, entity));
      }
    }
  }
  return record;
}

TreeRecord record_prefab(const Prefab& prefab, StableId root) {
  const std::vector<StableId> ids = node_ids(prefab, root);
  TreeRecord record;
  record.reserve(ids.size());
  for (const PrefabNode& node : prefab.nodes) {
    record.push_back({ids[record.size()],
                      node.parent < 0 ? 0 : ids[node.parent],
                      {node.position, glm::normalize(node.rotation), node.scale},
                      node.components});
    const auto imply = [&](const char* type, const char* field, const std::string& text) {
      if (!text.empty() && !std::ranges::contains(node.components, type, &PrefabComponent::type)) {
        record.back().components.push_back({type, {{field, {}, text}}});
      }
    };
    imply("name", "text", node.name);
    imply("render", "mesh", node.mesh);
  }
  return record;
}

TreeChanges changes_between(const Scene& scene, const TreeRecord& before, const TreeRecord& after) {
  std::map<StableId, const EntityRecord*> unmatched;
  for (const EntityRecord& entity : before) {
    unmatched.emplace(entity.id, &entity);
  }
  TreeChanges changes;
  for (const EntityRecord& entity : after) {
    if (const auto old = unmatched.extract(entity.id); old.empty()) {
      changes.entities.push_back(
          {entity.id, true, true, entity.parent, entity.pose, entity.components});
    } else if (EntityChange change = change_of(scene, *old.mapped(), entity);
               change.moved || !change.added.empty() || !change.changed.empty() ||
               !change.removed.empty()) {
      changes.entities.push_back(std::move(change));
    }
  }
  for (const auto& [id, entity] : unmatched) {
    changes.destroyed.push_back(id);
  }
  return changes;
}

TreeRecord with_changes(TreeRecord record, const TreeChanges& changes) {
  const std::set gone(changes.destroyed.begin(), changes.destroyed.end());
  std::erase_if(record, [&](const EntityRecord& entity) { return gone.contains(entity.id); });
  std::map<StableId, std::size_t> places;
  for (std::size_t index = 0; index < record.size(); ++index) {
    places.emplace(record[index].id, index);
  }
  for (const EntityChange& change : changes.entities) {
    if (change.is_new && places.emplace(change.id, record.size()).second) {
      record.push_back({change.id});
    }
    if (const auto place = places.find(change.id); place != places.end()) {
      apply(change, record[place->second]);
    }
  }
  return record.empty() ? record : parents_first(std::move(record));
}

Result<Entity> restore_tree(Scene& scene, const TreeRecord& record,
                            std::vector<PendingLink>& links) {
  Entity root = no_entity;
  for (const EntityRecord& entity : record) {
    if (const Result<> made = restore_entity(scene, entity, root, links); !made) {
      scene.destroy(root);
      return fail("entity {}: {}", entity.id, made.error().message);
    }
  }
  return root;
}

void resolve_links(Scene& scene, const std::vector<PendingLink>& links) {
  for (const PendingLink& link : links) {
    const ComponentType& type = *scene.component_type(link.component);
    if (scene.alive(link.entity) && type.storage->contains(link.entity)) {
      // No system has seen the component yet, so none needs telling.
      auto* component = static_cast<std::byte*>(type.storage->value(link.entity));
      *reinterpret_cast<Entity*>(component + type.schema.find(link.field)->offset) =
          scene.find(link.target);
    }
  }
}

}  // namespace sprawl
