// Makes prefabs by name, for systems that come before the one that remembers the world.
#pragma once

#include <functional>
#include <string>

#include "scene/prefabs.hpp"

namespace sprawl {

/// A resource, in a simulation that has a world.
struct Spawner {
  /// The prefab lasts as long as the scene.
  std::function<Result<const Prefab*>(const std::string& name)> prefab;
  /// Has a root that was made from that prefab sleep, wake and be saved with its sector.
  std::function<void(Entity root, const std::string& name)> remember;
};

/// Marks a root that is neither saved nor put to sleep. Whoever made it destroys it.
struct Transient {
  std::string prefab;
};

/// Marks a vehicle or a person whose pose is set from outside, so that it is not simulated. It has
/// at most a kinematic body. Whoever guides it watches for the mark to go.
struct Guided {
  Vec3 velocity{};  ///< Metres a second. It goes on with this when it is released.
};

/// A root that comes and goes with its sector.
[[nodiscard]] Result<Entity> spawn_prefab(Scene& scene, const std::string& prefab,
                                          const Instantiation& how);
/// A `Transient` root.
[[nodiscard]] Result<Entity> spawn_transient(Scene& scene, const std::string& prefab,
                                             const Instantiation& how);
/// Makes a `Transient` root a lasting part of the world. Any other is left as it is.
void keep(Scene& scene, Entity root);

}  // namespace sprawl
