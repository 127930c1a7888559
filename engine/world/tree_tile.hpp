// A tile's trees, in the order in which they thin out with distance.
#pragma once

#include <string_view>
#include <vector>

#include "world/grid.hpp"
#include "world/sector_pieces.hpp"

namespace sprawl {

/// Any placed prefab may turn out to be a tree, so those that the map names are all listed.
struct RankedTree {
  Placement placement;  ///< Relative to the tile's corner.
  /// From 0 to 1. Where a share of the trees is drawn, it is those that rank below the share.
  float rank = 0.0F;
  std::uint32_t in_a_wood = 0;  ///< 1 if it may spread to fill the room of those left out.
};

struct TreeTile {
  std::vector<RankedTree> trees;

  void members(this auto& self, auto& visit) { visit(self.trees); }
};

inline constexpr float far_tree_rank = 1.0F / 16.0F;
/// Those that rank below `far_tree_rank`, by rank.
inline constexpr std::string_view far_trees_piece = "far trees";
/// All the others, by sector and then by rank.
inline constexpr std::string_view near_trees_piece = "near trees";

}  // namespace sprawl
