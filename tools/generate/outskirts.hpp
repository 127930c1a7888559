// What lies outside a city's outermost roads: water, beaches, piers, riverside parks and country.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

/// `banks` is the land within those roads.
void build_outskirts(const Landscape& landscape, const Polygons& banks, const Rect& world,
                     Site& site);

}  // namespace sprawl::city
