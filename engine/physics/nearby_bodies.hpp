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

/// The box round a body's shape, on its own axes.
struct BodyBox {
  BodyPose pose;  ///< Of the box's centre.
  Vec3 half_size{};
  float top = 0.0F;  ///< The height of its highest corner.
};

[[nodiscard]] BodyBox box_of(const PhysicsWorld& physics, BodyId body);

/// With their owners, in no order: all but the map's whose bounds touch the area.
[[nodiscard]] std::vector<std::pair<BodyId, std::uint64_t>> bodies_within(
    const PhysicsWorld& physics, const Box& area);

/// Metres a second squared.
[[nodiscard]] float gravity_in(const PhysicsWorld& physics);

/// Wakes a dynamic body. The impulse is in newton seconds.
void kick_body(PhysicsWorld& physics, BodyId body, const Vec3& impulse, const Vec3& point);

}  // namespace sprawl
