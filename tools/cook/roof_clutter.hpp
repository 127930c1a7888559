// What stands on a flat roof: stair heads, tanks, plant, solar panels, skylights, gardens and
// masts.
#pragma once

#include "cook/building_works.hpp"

namespace sprawl {

/// All of it stands at `height` within `deck`, clear of the building's taller parts. What is large
/// enough to hide behind is solid.
void add_roof_clutter(BuildingWorks& works, const BuildingPart& part, const Polygon& deck,
                      double height);

/// A thin pole with crossbars, whose foot is at `foot`.
void add_aerial(FaceWriter& faces, const DVec3& foot);

}  // namespace sprawl
