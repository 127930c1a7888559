// What roads do to the ground. A sample's result depends only on the roads near it, so tiles agree
// along their edges.
#pragma once

#include "map/height_grid.hpp"
#include "roads/surfaces.hpp"

namespace sprawl {

/// Levels the ground beside the roads, and slopes it from there to meet the land.
void cut_and_fill(HeightGrid& ground, const Network& network);

/// Lowers every corner of each cell that a facet touches to below that facet.
void lower_under(HeightGrid& ground, std::span<const Facet> facets, const RoadSettings& settings);

}  // namespace sprawl
