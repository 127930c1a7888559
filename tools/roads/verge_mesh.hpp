// The faces beside a carriageway: kerbs, pavements, retaining walls and parapets.
#pragma once

#include "map/height_grid.hpp"
#include "map/tile_geometry.hpp"
#include "roads/verges.hpp"

namespace sprawl {

/// Whatever would stand in the way of another road is left out.
void add_verge(const Verge& verge, const Surfaces& surfaces, const HeightGrid& ground,
               const RoadSettings& settings, TileGeometry& geometry);

}  // namespace sprawl
