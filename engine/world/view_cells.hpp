// Baked occlusion. The ground is divided into viewing cells, and each knows a horizon: how high the
// buildings round it rise in each direction, from whichever of its points they look lowest.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "world/cooked_world.hpp"

namespace sprawl {

inline constexpr int view_cell_size = 16;  ///< Metres.
inline constexpr int view_cells_per_side = sector_size / view_cell_size;

/// Equal wedges, from +X round through +Z.
inline constexpr int horizon_directions = 128;
/// Metres. A horizon has a ring for each, made of the buildings that are no farther away.
inline constexpr std::array horizon_reaches{16.0F, 32.0F, 56.0F, 104.0F, 176.0F};
inline constexpr int horizon_rings = horizon_reaches.size();

/// Metres from the eye within which the near plane may cut through a wall unnoticed.
inline constexpr float wall_clearance = 0.3F;

/// Rise over run, as one of a few steps of angle. Step 0 hides nothing. It rounds down.
[[nodiscard]] std::uint8_t step_of_slope(float slope);
[[nodiscard]] float slope_of_step(std::uint8_t step);

struct ViewCell {
  static constexpr int floor_size = 4;  ///< Metres.
  static constexpr int floors_per_side = view_cell_size / floor_size;
  static constexpr float floor_unit = 0.125F;  ///< Metres.

  std::int32_t index = 0;  ///< In rows from its sector's north-west corner.
  float ceiling = 0.0F;    ///< Metres above the sea. Slopes are measured from this height.
  /// A bit for each square metre that is clear of buildings: rows from the north, west lowest.
  std::array<std::uint16_t, view_cell_size> open{};
  /// From the ceiling down to the highest ground of each square of `floor_size`.
  std::array<std::uint8_t, std::size_t{floors_per_side} * floors_per_side> floors{};
  /// How many steps of slope each ring rises above the one inside it.
  std::array<std::array<std::uint8_t, horizon_directions>, horizon_rings> rises{};

  /// Whether its horizon is true for an eye at `place`, metres from its corner, and `height`.
  [[nodiscard]] bool holds(Vec2 place, float height) const;
};

struct SectorCells {
  std::vector<ViewCell> cells;  ///< In order of index. Those with little to hide are left out.

  /// The cell that holds `eye`, which lies over this sector; or null.
  [[nodiscard]] const ViewCell* holding(const DVec3& eye) const;

  void members(this auto& self, auto& visit) { visit(self.cells); }
};

[[nodiscard]] Path bake_pack(const Path& world, Tile tile);
[[nodiscard]] std::string cells_piece(Sector sector);

/// The key of a tile's bake: a hash of the keys of the cooked tiles that it was made from.
[[nodiscard]] Result<std::uint64_t> bake_key(const Path& world, TileRange tiles, Tile tile);

/// From the tile's bake instead of its cooked pack. A tile that was never baked has no cells, and
/// one whose bake is stale or damaged gives an error. Nothing is cooked or baked to repair it.
template <>
Result<SectorCells> CookedWorld::tile_piece(Tile tile, std::string_view name) const;

}  // namespace sprawl
