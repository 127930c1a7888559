// Where groves lie, and the lists from which far trees are drawn.
#pragma once

#include "cook/site.hpp"

namespace sprawl {

class PackWriter;

/// Metres; the side of a square that holds at most one wild tree.
inline constexpr double tree_plot = 128.0 / 12.0;

/// Smooth noise from 0 to 1, which changes over the width of a grove.
[[nodiscard]] float grove_noise(const DVec2& point, std::uint64_t seed);

/// Ranks the tile's placements, and adds the pieces of world/tree_tile.hpp.
void add_tree_lists(const Site& site, TileGeometry& geometry, PackWriter& pack);

}  // namespace sprawl
