// The shape with which a chassis collides, when it has none of its own.
#pragma once

#include "physics/chassis_settings.hpp"

namespace sprawl {

/// Slow enough to be worth sharing among vehicles of one layout.
[[nodiscard]] CollisionShape outline_of(const ChassisLayout& layout);

}  // namespace sprawl
