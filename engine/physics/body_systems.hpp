// Rigid bodies as entities: the systems that make them from components and step the physics world.
#pragma once

#include "physics/body_components.hpp"
#include "physics/physics_world.hpp"

namespace sprawl {

/// Adds the `PhysicsWorld` resource, whose origin must be the scene's, the `ShapeLibrary`, and the
/// systems "make bodies", "physics" and "triggers". The owner of every body must be its entity.
PhysicsWorld& add_physics(Scene& scene, const PhysicsSettings& settings, Sector origin,
                          std::shared_ptr<const ArtSource> art = nullptr);

/// What to steer through the `PhysicsWorld`. None before the entity's first tick, or with no shape.
[[nodiscard]] BodyId body_of(const Scene& scene, Entity entity);

}  // namespace sprawl
