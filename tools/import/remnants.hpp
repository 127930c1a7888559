// Mends the multipolygons that an extract holds only a part of, as it does most large waters.
#pragma once

#include "import/conversion.hpp"

namespace sprawl::osm {

/// A few hundred places, of buildings and roads, that are surely neither water nor wood.
[[nodiscard]] std::vector<DVec2> settled_places(const Conversion& conversion);

/// Turns the extract's remnants into areas, or counts them as skipped. One whose outline is whole
/// only loses holes. Water and woods with an open outline are closed beyond `mapped`, the area for
/// which there is data, and take the side of it that has next to no buildings and roads.
void mend_remnants(Conversion& conversion, const Rect& mapped);

}  // namespace sprawl::osm
