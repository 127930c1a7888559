// Fire that spreads over the ground, and clouds of gas.
#pragma once

#include "combat/components.hpp"
#include "physics/queries.hpp"

namespace sprawl {

/// Puts a prefab on the fixed surface under a point, unless that is water or too far down. Its
/// `Hazard` takes the owner. Gives `no_entity` if it has not.
Entity leave_on_ground(Scene& scene, const std::string& prefab, const Vec3& point, StableId owner,
                       BodyId except = BodyId::none);

void add_hazards(Scene& scene);

}  // namespace sprawl
