// Makes all the pieces of one tile's pack.
#pragma once

#include "assets/pack.hpp"
#include "cook/neighbourhood.hpp"

namespace sprawl {

/// Returns the summary, which is also among the pieces.
TileSummary cook_tile(const Neighbourhood& source, PackWriter& pack);

}  // namespace sprawl
