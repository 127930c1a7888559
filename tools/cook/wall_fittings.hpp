// What stands out from a wall: awnings, signs, ledges, porches, balconies and bay windows.
#pragma once

#include "cook/walls.hpp"

namespace sprawl {

/// For the walls of `shape`, which end at the height `top`. None of it is solid, so it keeps above
/// head height and off carriageways.
void add_wall_fittings(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
                       const Storeys& storeys, double top);

}  // namespace sprawl
