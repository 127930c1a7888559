// How the terrain's levels of detail relate, and how far each strays from a patch of finer ground.
#pragma once

#include <span>

#include "world/terrain.hpp"

namespace sprawl {

/// A node of the drawn terrain is a grid of cells that are `2^level` of the finest cells wide. Up
/// to `top_terrain_level` it has the heights of a patch of its level; above, it skips some of the
/// top's.
inline constexpr int node_cells = 8;
inline constexpr int root_node_level = 6;
inline constexpr int nodes_per_patch_side = patch_cells / node_cells;
inline constexpr int nodes_per_patch = nodes_per_patch_side * nodes_per_patch_side;
static_assert((node_cells << root_node_level) == (patch_cells << top_terrain_level));

struct PatchKey {
  int level = 0;
  int x = 0;  ///< In patches of that level.
  int z = 0;

  /// The patch of `level` that holds `cell`, one of the finest.
  [[nodiscard]] static PatchKey holding(IVec2 cell, int level) {
    static_assert(patch_cells == 1 << 6);
    return {level, cell.x >> (6 + level), cell.y >> (6 + level)};
  }
  [[nodiscard]] IVec2 first_cell() const { return IVec2(x, z) * (patch_cells << level); }
  [[nodiscard]] PatchPlace place() const { return {{x << level, z << level}, level}; }
  [[nodiscard]] Rect area() const {
    const DVec2 corner = place().sector.corner();
    return {corner, corner + static_cast<double>(sector_size << level)};
  }
  auto operator<=>(const PatchKey&) const = default;
};

/// Of the ground under one of a patch's nodes.
struct NodeSurvey {
  float lowest = std::numeric_limits<float>::max();
  float highest = std::numeric_limits<float>::lowest();
  /// For each level, the most metres by which its surface differs from this patch's.
  std::array<float, root_node_level + 1> errors{};
};

/// In rows from the north-west.
using PatchSurvey = std::array<NodeSurvey, nodes_per_patch>;

/// `lineage` is the patch at `key`, followed by the patches above it up to the top.
[[nodiscard]] PatchSurvey survey_patch(PatchKey key, std::span<const TerrainPatch> lineage);

}  // namespace sprawl
