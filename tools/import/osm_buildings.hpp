// Turns OpenStreetMap's building outlines, and the parts drawn inside them, into buildings.
#pragma once

#include "core/jobs.hpp"
#include "import/surroundings.hpp"

namespace sprawl::osm {

/// One building for each outline, however many rings and parts it has.
void convert_buildings(Conversion& conversion, const Surroundings& surroundings, Jobs& jobs);

}  // namespace sprawl::osm
