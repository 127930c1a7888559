// How far a camera's boom can reach.
#pragma once

#include "physics/physics_world.hpp"

namespace sprawl {

/// Metres that a sphere can go along `path` before it meets the ground, water, a building or
/// something bulky. It passes people, light bodies, the map's trees and posts, and all of `owner`.
[[nodiscard]] float eye_room(const PhysicsWorld& world, const Vec3& start, float radius,
                             const Vec3& path, std::uint64_t owner);

}  // namespace sprawl
