// Turns OpenStreetMap's coastlines, lakes and waterways into water.
#pragma once

#include "import/conversion.hpp"

namespace sprawl::osm {

/// Each has the sea on its right.
[[nodiscard]] std::vector<Polyline> coastlines_of(const Extract& extract);
[[nodiscard]] bool is_water(const Tags& tags);

/// Adds the sea, and fits the map's elevation to it, before it adds lakes and rivers.
/// `mapped` is the area for which the extract has data.
void convert_water(Conversion& conversion, const Rect& mapped);

}  // namespace sprawl::osm
