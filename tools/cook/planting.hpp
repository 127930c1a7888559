// Places trees, street furniture and the map's props where there is room for them.
#pragma once

#include "cook/site.hpp"
#include "map/overlay.hpp"

namespace sprawl {

/// Nothing is placed on a road, in a building, in water or over a hole.
void add_placements(const Site& site, std::span<const OverlayProp> added, TileGeometry& geometry);

}  // namespace sprawl
