// A building's use, height and roof: from its tags, or else what is plausible for its size and
// place.
#pragma once

#include "import/surroundings.hpp"

namespace sprawl::osm {

[[nodiscard]] BuildingUse use_of(const Tags& tags, const Polygon& footprint,
                                 const Surroundings& surroundings);

/// Has no shape. The guesses are the same for the same id.
[[nodiscard]] BuildingPart plausible_part(StableId id, const Tags& tags, BuildingUse use,
                                          const Polygon& footprint,
                                          const Surroundings& surroundings);

/// `part`, with whatever the tags state of its heights, storeys and roof.
[[nodiscard]] BuildingPart with_tags(BuildingPart part, const Tags& tags, BuildingUse use);

}  // namespace sprawl::osm
