// The roads that divide a city into districts: one round each bank of the river, boulevards that
// leave and circle downtown, bridges, and high streets between them.
#pragma once

#include "generate/landscape.hpp"
#include "generate/street_graph.hpp"

namespace sprawl::city {

/// The land within the city's outermost roads, which follow the coast, the river and the square.
[[nodiscard]] Polygons banks_of(const Landscape& landscape, Random& random);

[[nodiscard]] StreetGraph lay_main_roads(const Landscape& landscape, const Polygons& banks,
                                         Random& random);

}  // namespace sprawl::city
