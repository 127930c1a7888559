// Judges each sector's district from the buildings round it, so that any map has districts.
#pragma once

#include "cook/neighbourhood.hpp"
#include "world/district_tile.hpp"

namespace sprawl {

[[nodiscard]] DistrictTile zone_tile(const Neighbourhood& source);

}  // namespace sprawl
