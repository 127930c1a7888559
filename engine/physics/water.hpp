// Finds the map's water.
#pragma once

#include <optional>

#include "core/math.hpp"

namespace sprawl {

class PhysicsWorld;

/// The height of still water within `reach` metres above or below a place, whatever else is there.
/// A surface runs on a little under its banks. Add `wave_at` for the waves.
[[nodiscard]] std::optional<float> still_water_level(const PhysicsWorld& world, const Vec3& place,
                                                     float reach = 50.0F);

}  // namespace sprawl
