// Turns OpenStreetMap's highways into roads.
#pragma once

#include "import/surroundings.hpp"

namespace sprawl::osm {

/// Whether a way is a kind of road for cars.
[[nodiscard]] bool is_drivable(const Tags& tags);

/// Cuts the roads at the edge of what is kept. They are not split at junctions.
void convert_roads(Conversion& conversion, const Surroundings& surroundings);

}  // namespace sprawl::osm
