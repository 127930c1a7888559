// Cooked ground. Patches form a quadtree in each tile: one of level 0 covers a sector, and one of
// `top_terrain_level` the whole tile. Neighbours of one level share their edge samples.
#pragma once

#include <array>
#include <cstdint>

#include "world/grid.hpp"

namespace sprawl {

inline constexpr int patch_cells = 64;  ///< Along a side.
inline constexpr int patch_samples = patch_cells + 1;
inline constexpr int top_terrain_level = 3;
inline constexpr float terrain_spacing = float{sector_size} / patch_cells;  ///< Metres, at level 0.

/// What the ground is made of. Slope and height add rock and snow when it is drawn.
enum class Cover : std::uint8_t {
  meadow,
  lawn,
  forest,
  field,
  sand,
  rock,
  dirt,
  yard,     ///< Gardens and paths between houses.
  paved,    ///< Squares, and the ground of dense districts.
  asphalt,  ///< Car parks, and roads where they are too far away to be drawn.
  bed,      ///< Under water.
  hole,     ///< No ground is drawn or collides in a triangle that has such a corner.
};

/// Samples run in rows from the north-west corner. A cell is split into two triangles along the
/// diagonal from its north-west to its south-east corner, as Jolt splits it.
struct TerrainPatch {
  std::array<float, patch_samples * patch_samples> heights{};
  std::array<Cover, patch_samples * patch_samples> cover{};
  /// Along the west, east, north and south edges: the metres by which the ground one cell outside
  /// lies above the line through the last two samples. With it, neighbours are lit alike.
  std::array<std::array<float, patch_samples>, 4> edge_bends{};

  /// Metres a cell, to the east and to the south.
  [[nodiscard]] Vec2 slope_at(IVec2 sample) const;

  /// The height of the surface at a place given in cells from the north-west corner.
  [[nodiscard]] float height_at(Vec2 cells) const;
};

/// The patch of `level` that covers `sector`.
struct PatchPlace {
  Sector sector;
  int level = 0;

  [[nodiscard]] Sector first_sector() const {
    return {sector.x >> level << level, sector.z >> level << level};
  }
};

}  // namespace sprawl
