#include "prefab/schemas.hpp"

#include <algorithm>

#include "scene/component_names.hpp"

namespace sprawl {

const Schema* find_schema(const Schemas& schemas, std::string_view name) {
  auto found = std::ranges::find(schemas, name, &Schema::name);
  if (found == schemas.end()) {
    found =
        std::ranges::find(schemas, name, [](const Schema& one) { return short_name(one.name); });
  }
  return found == schemas.end() ? nullptr : &*found;
}

PrefabComponent describe(const Schema& schema, const void* component) {
  PrefabComponent described{schema.name};
  for (const Field& field : schema.fields) {
    if (FieldValue value = field.read(component); value != field.default_value) {
      described.fields.push_back({field.name, std::move(value.numbers), std::move(value.text)});
    }
  }
  return described;
}

}  // namespace sprawl
