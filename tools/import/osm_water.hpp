// Turns OpenStreetMap's coastlines, lakes and waterways into water.
#pragma once

#include "import/conversion.hpp"

namespace sprawl::osm {

/// Adds the sea, and raises the map's elevation above it, before it adds lakes and rivers.
/// `mapped` is the area for which the extract has data.
void convert_water(Conversion& conversion, const Rect& mapped);

}  // namespace sprawl::osm
