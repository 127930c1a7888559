// The faces that vehicles drive on, and the decks and piers that carry them.
#pragma once

#include "map/height_grid.hpp"
#include "map/tile_geometry.hpp"
#include "roads/surfaces.hpp"

namespace sprawl {

void add_carriageways(const Network& network, const Surfaces& surfaces, const HeightGrid& ground,
                      TileGeometry& geometry);

/// A wall across the mouth of a closed tunnel, just beyond the end of the road that leads to it.
void add_tunnel_mouths(const Network& network, std::span<const DVec2> tunnel_ends,
                       const Surfaces& surfaces, TileGeometry& geometry);

}  // namespace sprawl
