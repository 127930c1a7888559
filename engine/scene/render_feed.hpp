// The `Render` component, and the changes to it that a renderer takes once a frame.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// Draws a mesh at the entity's pose. Change it through `Scene::edit`, so that the feed hears.
struct Render {
  std::string mesh;  ///< The name of a cooked mesh.
  Colour tint;
  bool visible = true;
};

/// Apply the lists in this order. `Transforms::between_ticks` gives the poses, and `index_of` an
/// entity suits an array of instances.
struct RenderChanges {
  struct Shown {
    Entity entity;
    Render render;
  };

  std::vector<Entity> removed;  ///< Only ones that were added before. Hiding counts as removal.
  std::vector<Shown> added;     ///< One whose mesh or tint has changed is removed and added again.
  std::vector<Entity> moved;    ///< In every frame while they move, and once more when they stop.
};

/// What has changed since the last call; at first, everything. A scene feeds one renderer, and
/// spends nothing on it before the first call. A shift of the origin moves nothing in the world,
/// so it is not reported.
[[nodiscard]] RenderChanges take_render_changes(Scene& scene);

/// Makes the next `take_render_changes` a first one again, for a new renderer.
void restart_render_feed(Scene& scene);

/// Registers the component and its system. Every scene does this itself.
void add_render_feed(Scene& scene);

}  // namespace sprawl
