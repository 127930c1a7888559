// Changes to a scene's structure, put off until the end of the phase, when no system is running.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "scene/scene.hpp"

namespace sprawl {

/// Each system has its own. A command for an entity that is gone by its turn does nothing.
class Commands {
 public:
  /// For anything else, such as instantiating a prefab.
  void defer(std::move_only_function<void(Scene&)> command) {
    commands_.push_back(std::move(command));
  }

  template <class... Components>
  void create(const NewEntity& entity, Components... components) {
    defer([entity, ... components = std::move(components)](Scene& scene) mutable {
      if (entity.parent == no_entity || scene.alive(entity.parent)) {
        [[maybe_unused]] const Entity made = scene.create(entity);
        (scene.add(made, std::move(components)), ...);
      }
    });
  }
  void destroy(Entity entity) {
    defer([entity](Scene& scene) { scene.destroy(entity); });
  }
  template <class Component>
  void add(Entity entity, Component component = {}) {
    defer([entity, component = std::move(component)](Scene& scene) mutable {
      if (scene.alive(entity)) {
        scene.add(entity, std::move(component));
      }
    });
  }
  template <class Component>
  void remove(Entity entity) {
    defer([entity](Scene& scene) { scene.remove<Component>(entity); });
  }

  void apply(Scene& scene) {
    for (auto& command : std::exchange(commands_, {})) {
      command(scene);
    }
  }

 private:
  std::vector<std::move_only_function<void(Scene&)>> commands_;
};

}  // namespace sprawl
