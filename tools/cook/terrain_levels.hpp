// Cuts a site's ground into the patches of the terrain's quadtree.
#pragma once

#include "assets/pack.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// Adds every patch of every level, and fills in the summary's range of heights.
void add_terrain(const Site& site, PackWriter& pack, TileSummary& summary);

}  // namespace sprawl
