// Things that cost nothing until a vehicle or a blast breaks them. They are entities, or the trees
// and street furniture of the map.
#pragma once

#include <string>
#include <vector>

#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// On a prefab's root.
struct Breakable {
  float impulse = 2000.0F;  ///< Newton seconds. A body with more momentum loses this, and wins.
  float crushed_by = 15'000.0F;  ///< Kilograms. A body this heavy breaks it at any speed.
  float blast = 30.0F;           ///< The damage that breaks it, from an explosion.
  bool topples = false;          ///< Whether what is left of it falls over.
  std::string remains;           ///< The prefab that takes its place. With none, it is itself.
  std::string pieces;            ///< Debris, as "debris_wood:6 debris_metal".
  std::string effect;
  std::string sound;
};

/// Breaks a `Breakable` root now, so the entity may be gone. `push` is in metres a second.
void shatter(Scene& scene, Entity entity, const Vec3& push);

/// With stumps and debris. The scene needs physics and sector lists. `prefabs` are the world's.
void add_breakables(Scene& scene, const std::vector<std::string>& prefabs);

}  // namespace sprawl
