// Finds the bodies round a point, and kicks them.
#pragma once

#include <vector>

#include "physics/physics_world.hpp"

namespace sprawl {

/// A body as seen from a point. It counts as the box round its shape, on its own axes.
struct NearbyBody {
  BodyId body = BodyId::none;
  std::uint64_t owner = no_owner;
  BodyKind kind = BodyKind::fixed;
  float mass = 0.0F;  ///< Kilograms, if it is dynamic.
  Vec3 centre{};
  Vec3 nearest{};
  float top = 0.0F;  ///< The height of its highest corner.
};

[[nodiscard]] NearbyBody body_seen_from(const PhysicsWorld& physics, BodyId body,
                                        const Vec3& point);

/// All but the map's, in order of id.
[[nodiscard]] std::vector<NearbyBody> bodies_near(const PhysicsWorld& physics, const Vec3& point,
                                                  float radius);

/// Metres a second squared.
[[nodiscard]] float gravity_in(const PhysicsWorld& physics);

/// Wakes a dynamic body. The impulse is in newton seconds.
void kick_body(PhysicsWorld& physics, BodyId body, const Vec3& impulse, const Vec3& point);

}  // namespace sprawl
