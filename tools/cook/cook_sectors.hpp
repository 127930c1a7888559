// Builds and packs those of a tile's sectors that have changed, and keeps the others.
#pragma once

#include "cook/cook_tile.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// `geometry` holds all but the buildings. Adds each sector's pieces and the tile's outlines,
/// lights and skyline to the pack, and their counts to `cooked`. See `cook_tile` for the rest.
[[nodiscard]] Result<> cook_sectors(const Site& site, const Overlays& overlays,
                                    TileGeometry& geometry, std::uint64_t map_key,
                                    const Pack* earlier, PackWriter& pack, CookedTile& cooked);

}  // namespace sprawl
