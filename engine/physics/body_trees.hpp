// How the entities of a tree make up a body: whose a collider is, and where it lies.
#pragma once

#include <string>
#include <vector>

#include "physics/body_components.hpp"
#include "scene/pose.hpp"

namespace sprawl {

/// Relative to `ancestor`, or to the scene's origin. Unlike `Transforms::world`, it is never stale.
[[nodiscard]] Pose pose_within(const Scene& scene, Entity entity, Entity ancestor = no_entity);

/// Sets the local pose that puts the entity there, relative to the scene's origin.
void move_entity(Scene& scene, Entity entity, const BodyPose& pose);

/// The nearest entity at or above `entity` with a `Body` or an `OwnBody`, or else `entity` itself.
[[nodiscard]] Entity body_owner(const Scene& scene, Entity entity);

/// Those that belong to `owner` and are not switched off: its own first, then by id.
[[nodiscard]] std::vector<Entity> colliders_of(const Scene& scene, Entity owner);

/// `to_body` takes the owner's space to the body's. With `convex`, meshes count as their hulls.
[[nodiscard]] Result<CollisionShape> shape_of_colliders(Scene& scene, Entity owner,
                                                        std::span<const Entity> colliders,
                                                        const Pose& to_body, bool convex);

/// For messages: its name if it has one, and where it is in the world.
[[nodiscard]] std::string describe_entity(const Scene& scene, Entity entity);

}  // namespace sprawl
