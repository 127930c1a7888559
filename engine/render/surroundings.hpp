// Ground beyond the world's edge, for looks only: the edge's land and sea carry on to the horizon.
#pragma once

#include "world/terrain.hpp"

namespace sprawl {

inline constexpr float sea_depth = 3.5F;  ///< Metres.

/// The tile of `world` that is nearest to `tile`.
[[nodiscard]] Tile nearest_tile(const TileRange& world, Tile tile);

/// The top patch of a tile outside the world, given that of the nearest tile, `edge`. It shares its
/// edge samples with its neighbours. Where the sea is, the ground falls to its bed.
[[nodiscard]] TerrainPatch surrounding_patch(Tile tile, Tile edge, const TerrainPatch& edge_patch);

}  // namespace sprawl
