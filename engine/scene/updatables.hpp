// C++ callbacks that run for an entity in each tick. The component names them, so a prefab can
// choose one and a save keeps it.
#pragma once

#include <functional>
#include <string>

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// Change it through `Scene::edit`. A name that nothing has defined does nothing.
struct Updatable {
  std::string before;  ///< Runs before world poses are recomputed, so it may set poses.
  std::string after;   ///< Runs at the end of the tick.
};

/// It may do anything to the scene. Entities take their turns on one thread, by stable id, unless
/// they are switched off.
using Update = std::function<void(Scene&, Entity)>;

/// Between ticks.
void define_update(Scene& scene, const std::string& name, Update update);

/// Registers the component and its systems. Every scene does this itself.
void add_updatables(Scene& scene);

}  // namespace sprawl
