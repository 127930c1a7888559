// Moves an entity from one tree to another, so that every system learns of it.
#pragma once

#include "core/error.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// No entity keeps this. `reparent` adds it to each entity that it moves and takes it off again,
/// as a signal to those who listen for its construction.
struct Reparented {};

/// Keeps the entity where it is in the world. `no_entity` makes it a root. Refuses a loop, and a
/// parent so large, small or far that the entity's pose could not be told relative to it.
[[nodiscard]] Result<> reparent(Scene& scene, Entity entity, Entity parent);

/// Whether `entity` is `top` or lies under it.
[[nodiscard]] bool lies_under(const Scene& scene, Entity entity, Entity top);

[[nodiscard]] Entity root_of(const Scene& scene, Entity entity);

/// Whether a player's body is the entity, or lies under it.
[[nodiscard]] bool holds_player(const Scene& scene, Entity entity);

}  // namespace sprawl
