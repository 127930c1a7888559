// Tells which of a tile's sectors an edit has touched.
#pragma once

#include "cook/overlays.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// For each sector, a hash of all from which it is cooked: the `map_key`, what `geometry` has of it
/// before there are buildings, and what its buildings can see.
[[nodiscard]] std::array<std::uint64_t, sectors_per_tile> sector_keys(const Site& site,
                                                                      const Overlays& overlays,
                                                                      TileGeometry& geometry,
                                                                      std::uint64_t map_key);

}  // namespace sprawl
