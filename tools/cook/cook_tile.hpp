// Makes all the pieces of one tile's pack.
#pragma once

#include "assets/pack.hpp"
#include "cook/neighbourhood.hpp"
#include "cook/overlays.hpp"

namespace sprawl {

struct CookedTile {
  TileSummary summary;      ///< It is also among the pieces.
  std::size_t sectors = 0;  ///< Those that were cooked. The others were kept.
};

/// `map_key` is a hash of all its inputs but the edits. Sectors that no edit has touched are taken
/// from the `earlier` pack, if there is one.
[[nodiscard]] Result<CookedTile> cook_tile(const Neighbourhood& source, const Overlays& overlays,
                                           std::uint64_t map_key, const Pack* earlier,
                                           PackWriter& pack);

}  // namespace sprawl
