// Finds the nodes of a vehicle that are its wheels.
#pragma once

#include <array>

#include "vehicles/handling.hpp"

namespace sprawl {

/// Two front ones, then two rear ones. Where the `Vehicle` names none, they are those called
/// something like "wheel-back-left" or "Tire_FL". An error lists the nodes that there are.
/// A motorcycle's two come twice each.
[[nodiscard]] Result<std::array<Entity, wheel_count>> find_wheels(const Scene& scene, Entity root);

/// All that are called wheels, in order of id.
[[nodiscard]] std::vector<Entity> find_rollers(const Scene& scene, Entity root);

}  // namespace sprawl
