// What stands on a pitched roof: chimneys, aerials, dormers, roof lights and solar panels.
#pragma once

#include "cook/building_works.hpp"
#include "cook/skeleton.hpp"

namespace sprawl {

/// The roof rises from the height `base` by `pitch`. None of this is solid.
void add_slope_clutter(BuildingWorks& works, const BuildingPart& part, const Skeleton& skeleton,
                       double base, double pitch);

}  // namespace sprawl
