// The faces of tunnels: walls, ceilings, lamps and portals.
#pragma once

#include "map/tile_geometry.hpp"
#include "roads/tubes.hpp"

namespace sprawl {

/// A wall is left out where it would stand in another tube, or on another road.
void add_tubes(const Network& network, const Tubes& tubes, const Surfaces& surfaces,
               std::span<const Verge> verges, const HeightGrid& ground, TileGeometry& geometry);

}  // namespace sprawl
