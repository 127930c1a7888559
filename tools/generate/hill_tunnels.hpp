// Short cuts under a city's hills.
#pragma once

#include "generate/landscape.hpp"
#include "map/map.hpp"

namespace sprawl::city {

/// Joins streets on opposite sides of each high hill by a tunnel, where they leave room for its two
/// cuttings. What stood in the way of those is cleared.
void add_hill_tunnels(Features& features, const Landscape& landscape);

}  // namespace sprawl::city
