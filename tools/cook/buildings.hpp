// Seats a tile's buildings on its ground, and builds them clear of its roads.
#pragma once

#include <bitset>

#include "cook/prefab_buildings.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// Of a tile, in `index_in_tile` order.
using SectorSet = std::bitset<sectors_per_tile>;

/// Those of the tile's sectors that may get any of the building's faces.
[[nodiscard]] SectorSet sectors_of(const Building& building, Tile tile);

/// The buildings that stand with their middles in one sector.
struct Standing {
  std::uint32_t count = 0;
  std::vector<Silhouette> silhouettes;  ///< One for each part.

  void members(this auto& self, auto& visit) { visit(self.count, self.silhouettes); }
};

/// Builds all that the `wanted` sectors hold. Others may get some faces, and are then of no use.
[[nodiscard]] std::array<Standing, sectors_per_tile> add_buildings(const Site& site,
                                                                   const Overlays& overlays,
                                                                   SectorSet wanted,
                                                                   TileGeometry& geometry,
                                                                   DrawnPlacements& drawn);

}  // namespace sprawl
