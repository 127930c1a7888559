// Turns OpenStreetMap's land use and single trees into areas and props.
#pragma once

#include "import/conversion.hpp"

namespace sprawl::osm {

[[nodiscard]] std::optional<LandUse> land_use_of(const Tags& tags);

void convert_land(Conversion& conversion);

}  // namespace sprawl::osm
