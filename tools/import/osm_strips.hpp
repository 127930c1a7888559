// Turns OpenStreetMap's paths, railways, runways, hedges and walls into strips.
#pragma once

#include "import/conversion.hpp"

namespace sprawl::osm {

/// Only those that lie on the ground.
void convert_strips(Conversion& conversion);

}  // namespace sprawl::osm
