// Makes up for what maps and elevation files leave unsaid about the land beside the sea.
#pragma once

#include "import/surroundings.hpp"

namespace sprawl::osm {

/// Keeps the map's elevation above the sea. Coarse samples carry a hill's height out to the shore,
/// so the land is also brought down to it, over a little more than `sample_spacing` metres.
void lower_shores(Map& map, const Polygons& sea, double sample_spacing);

/// Paves the straight stretches of coast in a town or beside a road, so that they become quays.
void pave_harbours(Conversion& conversion, const Surroundings& surroundings);

}  // namespace sprawl::osm
