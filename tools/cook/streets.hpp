// Finds where a tile's people walk, its cars park and its boats lie.
#pragma once

#include "cook/markings.hpp"
#include "world/street_tile.hpp"

namespace sprawl {

/// Also builds the bays at the kerbs. `geometry` must have its placements already.
[[nodiscard]] StreetTile cook_streets(const Site& site, const LaneTile& lanes,
                                      std::span<const MarkedCarPark> car_parks,
                                      TileGeometry& geometry);

}  // namespace sprawl
