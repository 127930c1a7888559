// Saved keys and values that mean nothing to the engine.
#pragma once

#include <map>
#include <string>

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

struct Properties {
  /// "owner=bank; floor=3". Spaces round a key or a value are dropped, and a backslash makes the
  /// next character an ordinary one.
  std::string values;
};

using PropertyMap = std::map<std::string, std::string>;

/// Empty if the entity has none.
[[nodiscard]] PropertyMap properties_of(const Scene& scene, Entity entity);

/// Replaces them all.
void set_properties(Scene& scene, Entity entity, const PropertyMap& properties);

void set_property(Scene& scene, Entity entity, const std::string& key, const std::string& value);

}  // namespace sprawl
