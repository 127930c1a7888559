// The components that a world's files may name.
#pragma once

#include <vector>

#include "assets/prefab.hpp"
#include "core/schema.hpp"

namespace sprawl {

using Schemas = std::vector<Schema>;

/// Null if there is none.
[[nodiscard]] const Schema* find_schema(const Schemas& schemas, std::string_view name);

/// A component in memory, as a file would give it: the fields that differ from their defaults.
[[nodiscard]] PrefabComponent describe(const Schema& schema, const void* component);

}  // namespace sprawl
