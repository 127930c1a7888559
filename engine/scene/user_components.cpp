#include "scene/user_components.hpp"

#include <algorithm>
#include <cstring>
#include <variant>

#include "scene/journal.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_choices = 256;
constexpr std::size_t few_fields = 4;

/// Holds one field. It stays the same alternative, so a schema's offsets hold for every copy.
using Slot = std::variant<std::array<std::uint64_t, 2>, std::string, std::vector<float>>;

bool is_identifier(std::string_view name) {
  const auto is_letter = [](char one) {
    return (one >= 'a' && one <= 'z') || (one >= 'A' && one <= 'Z') || one == '_';
  };
  return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, [&](char one) {
    return is_letter(one) || (one >= '0' && one <= '9');
  });
}

FieldValue initial_value(const FieldDeclaration& field) {
  if (field.initial != FieldValue{}) {
    return field.initial;
  }
  const double zero = std::min(std::max(0.0, field.rules.min), field.rules.max);
  switch (field.type) {
    case FieldType::flag:
    case FieldType::integer:
    case FieldType::number:
      return {{zero}};
    case FieldType::vector:
      return {{zero, zero, zero}};
    case FieldType::rotation:
      return {{0, 0, 0, 1}};
    case FieldType::colour:
      return {{255, 255, 255}};
    case FieldType::choice:
      return {.text = field.rules.choices.front()};
    case FieldType::id:
      return {.text = "0"};
    default:
      return {};
  }
}

Result<> add_field(Schema& schema, const FieldDeclaration& declared, std::span<Slot> slots) {
  if (!is_identifier(declared.name) || schema.find(declared.name) != nullptr) {
    return fail("a field needs a name of its own, made of letters, digits and underscores");
  }
  if (declared.type > FieldType::entity) {
    return fail("its type is unknown");
  }
  const std::size_t choices = declared.rules.choices.size();
  if (declared.type == FieldType::choice && (choices == 0 || choices > most_choices)) {
    return fail("it needs from 1 to {} choices", most_choices);
  }
  Slot& slot = slots[schema.fields.size()];
  if (declared.type == FieldType::text) {
    slot.emplace<std::string>();
  } else if (declared.type == FieldType::list) {
    slot.emplace<std::vector<float>>();
  }
  auto* place = std::visit([](auto& held) { return reinterpret_cast<std::byte*>(&held); }, slot);
  const auto offset = static_cast<std::size_t>(place - reinterpret_cast<std::byte*>(slots.data()));
  Field field{declared.name, declared.type, offset, declared.rules};
  if (declared.type == FieldType::entity) {
    std::memcpy(place, &no_entity, sizeof no_entity);
  } else {
    SPRAWL_TRY(field.write(slots.data(), initial_value(declared)));
  }
  field.default_value = field.read(slots.data());
  schema.fields.push_back(std::move(field));
  return {};
}

template <std::size_t slot_count>
Result<> declare(Scene& scene, const ComponentDeclaration& declaration) {
  using Slots = std::array<Slot, slot_count>;
  Slots defaults{};
  Schema schema{declaration.name};
  for (const FieldDeclaration& field : declaration.fields) {
    if (const Result<> added = add_field(schema, field, defaults); !added) {
      return fail("{}.{}: {}", declaration.name, field.name, added.error().message);
    }
  }
  // The names of C++ types hash to the other storages' ids, which small numbers will not meet.
  auto& storage = scene.registry().storage<Slots>(scene.component_types().size());
  const auto set = [&storage, defaults](Scene& owner, Entity entity,
                                        const std::function<Result<>(void*)>& fill) -> Result<> {
    require(owner.alive(entity), "components are added to living entities");
    Slots component = defaults;
    SPRAWL_TRY(fill(component.data()));
    storage.remove(entity);
    storage.emplace(entity, std::move(component));
    return {};
  };
  scene.touch_on_signals(storage);
  scene.add_component_type({std::move(schema), &storage, set, true});
  return {};
}

/// Writes one type's entries of the journal.
struct Scribe {
  Scene& scene;
  Journal& journal;
  std::size_t type;

  template <bool added>
  void note(const Registry& /*registry*/, Entity entity) {
    Entity root = entity;
    while (scene.transforms().parent(root) != no_entity) {
      root = scene.transforms().parent(root);
    }
    journal.entries.push_back({type, scene.id_of(entity), scene.id_of(root), added});
  }

  template <std::size_t slot_count>
  void listen() {
    auto& storage = scene.registry().storage<std::array<Slot, slot_count>>(type);
    storage.on_construct().template connect<&Scribe::note<true>>(*this);
    storage.on_destroy().template connect<&Scribe::note<false>>(*this);
  }
};
using Scribes = std::deque<Scribe>;

Result<const ComponentType*> type_named(const Scene& scene, std::string_view name) {
  const ComponentType* type = scene.component_type(name);
  if (type == nullptr) {
    return fail("there is no component '{}'", name);
  }
  return type;
}

Result<> copy_fields(const Schema& schema, const void* from, void* to) {
  for (const Field& field : schema.fields) {
    if (field.type == FieldType::entity) {
      std::memcpy(static_cast<std::byte*>(to) + field.offset,
                  static_cast<const std::byte*>(from) + field.offset, sizeof(Entity));
    } else {
      SPRAWL_TRY(schema.write(to, field.name, field.read(from)));
    }
  }
  return {};
}

}  // namespace

Result<> declare_component(Scene& scene, const ComponentDeclaration& declaration) {
  if (!is_identifier(declaration.name)) {
    return fail("'{}' cannot name a component: use letters, digits and underscores",
                declaration.name);
  }
  if (scene.has_component_type(declaration.name)) {
    return fail("there is a component '{}' already", declaration.name);
  }
  if (declaration.fields.size() > most_user_fields) {
    return fail("{} has {} fields, and the limit is {}", declaration.name,
                declaration.fields.size(), most_user_fields);
  }
  return declaration.fields.size() <= few_fields ? declare<few_fields>(scene, declaration)
                                                 : declare<most_user_fields>(scene, declaration);
}

void keep_journal_of(Scene& scene, std::string_view component) {
  if (!scene.has_resource<Journal>()) {
    scene.add_resource<Journal>();
    scene.add_resource<Scribes>();
  }
  const auto& types = scene.component_types();
  const auto type = std::ranges::find(types, component, [](const ComponentType& known) {
    return std::string_view(known.schema.name);
  });
  require(type != types.end(), "a journal follows a declared component");
  Scribe& scribe = scene.resource<Scribes>().emplace_back(
      scene, scene.resource<Journal>(), static_cast<std::size_t>(type - types.begin()));
  if (type->schema.fields.size() <= few_fields) {
    scribe.listen<few_fields>();
  } else {
    scribe.listen<most_user_fields>();
  }
}

Result<FieldValue> read_field(const Scene& scene, Entity entity, std::string_view component,
                              std::string_view field) {
  const Result<const ComponentType*> type = type_named(scene, component);
  SPRAWL_TRY(type);
  const Field* found = (*type)->schema.find(field);
  if (found == nullptr) {
    return fail("{} has no field '{}'", component, field);
  }
  if (!(*type)->storage->contains(entity)) {
    return fail("the entity has no {}", component);
  }
  return found->read((*type)->storage->value(entity));
}

Result<> write_field(Scene& scene, Entity entity, std::string_view component,
                     std::string_view field, const FieldValue& value) {
  const Result<const ComponentType*> found = type_named(scene, component);
  SPRAWL_TRY(found);
  const ComponentType& type = **found;
  return type.set(scene, entity, [&](void* made) -> Result<> {
    if (type.storage->contains(entity)) {
      SPRAWL_TRY(copy_fields(type.schema, type.storage->value(entity), made));
    }
    return type.schema.write(made, field, value);
  });
}

void remove_component(Scene& scene, Entity entity, std::string_view component) {
  if (const ComponentType* type = scene.component_type(component)) {
    type->storage->remove(entity);
  }
}

}  // namespace sprawl
