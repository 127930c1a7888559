// Seats a tile's buildings on its ground, and builds them clear of its roads.
#pragma once

#include "cook/site.hpp"
#include "cook/skyline.hpp"

namespace sprawl {

/// Returns how many of the tile's own buildings stand. Each of their parts gets a silhouette.
std::uint32_t add_buildings(const Site& site, TileGeometry& geometry,
                            std::vector<Silhouette>& silhouettes);

}  // namespace sprawl
