// Finds the side of the road on which a map's traffic drives.
#pragma once

#include "import/extract.hpp"
#include "world/lanes.hpp"

namespace sprawl::osm {

/// From coarse outlines of the countries that keep left, so it can be wrong near a land border.
[[nodiscard]] DrivingSide driving_side_at(const DVec2& lonlat);

/// By the tags of most roads, else the way that roundabouts turn, else the place on Earth.
/// `extract` is in world metres.
[[nodiscard]] DrivingSide driving_side_of(const Extract& extract, const DVec2& origin_lonlat);

}  // namespace sprawl::osm
