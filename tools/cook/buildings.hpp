// Seats a tile's buildings on its ground, and builds them clear of its roads.
#pragma once

#include "cook/prefab_buildings.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// Returns how many of the tile's own buildings stand. Each of their parts gets a silhouette.
std::uint32_t add_buildings(const Site& site, const Overlays& overlays, TileGeometry& geometry,
                            std::vector<Silhouette>& silhouettes, DrawnPlacements& drawn);

}  // namespace sprawl
