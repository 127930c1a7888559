// Makes all the pieces of one tile's pack.
#pragma once

#include "assets/pack.hpp"
#include "cook/neighbourhood.hpp"
#include "cook/overlays.hpp"

namespace sprawl {

/// Returns the summary, which is also among the pieces.
TileSummary cook_tile(const Neighbourhood& source, const Overlays& overlays, PackWriter& pack);

}  // namespace sprawl
