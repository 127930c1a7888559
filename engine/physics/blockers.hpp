// Sweeps and rays in which the caller decides, body by body, what counts as being in the way.
#pragma once

#include <functional>

#include "physics/physics_world.hpp"

namespace sprawl {

struct Blocker {
  std::uint64_t owner = no_owner;
  BodyKind kind = BodyKind::fixed;
  float mass = 0.0F;      ///< Kilograms, if it is dynamic.
  Vec3 velocity{};        ///< Metres a second.
  float distance = 0.0F;  ///< Metres travelled. Not yet known while it is being judged.
};

using BlockerTest = std::function<bool(const Blocker&)>;

/// The first that a moving box meets, the terrain and water apart. What the box touches at the
/// start counts only if the path leads further into it.
[[nodiscard]] std::optional<Blocker> first_blocker(const PhysicsWorld& physics,
                                                   const BodyPose& start, const Vec3& half_size,
                                                   const Vec3& path, const BlockerTest& counts);

/// Whether anything that counts, the terrain included, lies between two points.
[[nodiscard]] bool line_is_blocked(const PhysicsWorld& physics, const Vec3& from, const Vec3& to,
                                   const BlockerTest& counts);

}  // namespace sprawl
