// What the systems of vehicles ask of the physics world, beyond its own queries.
#pragma once

#include <vector>

#include "physics/queries.hpp"

namespace sprawl {

class PhysicsWorld;

/// The owners of the kinematic bodies in the vehicles' layer that a body is closing on, and will
/// touch within that time if both go straight on. In no set order.
[[nodiscard]] std::vector<std::uint64_t> vehicles_in_the_way(const PhysicsWorld& world, BodyId body,
                                                             float seconds);

}  // namespace sprawl
