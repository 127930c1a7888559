// Turns OpenStreetMap's land use and single trees into areas and props.
#pragma once

#include "import/conversion.hpp"

namespace sprawl::osm {

void convert_land(Conversion& conversion);

}  // namespace sprawl::osm
