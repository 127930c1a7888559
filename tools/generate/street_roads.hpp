// Turns the street graph into a map's roads, with their lanes and names.
#pragma once

#include "generate/landscape.hpp"
#include "generate/street_graph.hpp"
#include "map/map.hpp"

namespace sprawl::city {

/// Metres from the middle of a street to the back of its pavement.
[[nodiscard]] double half_width_of(StreetKind kind);

[[nodiscard]] std::vector<Road> roads_of(const StreetGraph& graph, const Landscape& landscape);

}  // namespace sprawl::city
