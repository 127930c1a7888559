// Fills each district with streets in a pattern of its own.
#pragma once

#include "generate/districts.hpp"

namespace sprawl::city {

void lay_side_streets(StreetGraph& graph, const Districts& districts, const Landscape& landscape);

}  // namespace sprawl::city
