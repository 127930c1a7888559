// Moves entities at a game's word, and takes their bodies, cars and players along.
#pragma once

#include "core/error.hpp"
#include "core/math.hpp"
#include "scene/entity.hpp"
#include "scene/pose.hpp"

namespace sprawl {

class Scene;

inline constexpr double farthest_place =
    50'000.0;                                    ///< Metres along an axis, from zero or a parent.
inline constexpr float largest_scale = 1000.0F;  ///< In the world. The least is its inverse.
inline constexpr float fastest_speed = 1000.0F;  ///< Metres a second, along an axis.
inline constexpr int deepest_tree = 64;

[[nodiscard]] Result<> check_place(const DVec3& position);

/// Sets the pose relative to the parent, or to the scene's origin. A `jump` is never drawn on its
/// way, and stops the entity. An error changes nothing. The origin may move.
[[nodiscard]] Result<> set_local_pose(Scene& scene, Entity entity, const Pose& pose, bool jump);

/// Likewise in world metres, keeping the scale.
[[nodiscard]] Result<> set_world_pose(Scene& scene, Entity entity, const DVec3& position,
                                      const Quat& rotation, bool jump);

/// The entity stays where it is in the world. `no_entity` makes it a root.
[[nodiscard]] Result<> give_parent(Scene& scene, Entity entity, Entity parent);

/// Whether a tree of that height fits below `parent`.
[[nodiscard]] Result<> check_depth(const Scene& scene, Entity parent, int height);

/// Of the vehicle or the body that the entity is part of. Zero for any other.
[[nodiscard]] Vec3 velocity_of(const Scene& scene, Entity entity);

/// Fails unless the entity itself is a vehicle or a body that can move.
[[nodiscard]] Result<> set_velocity(Scene& scene, Entity entity, const Vec3& velocity);

}  // namespace sprawl
