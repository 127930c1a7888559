// Turns a map's roads into the form in which they are stored.
#pragma once

#include "core/jobs.hpp"
#include "map/map.hpp"

namespace sprawl {

/// Splits the roads where they meet, rounds their bends, and gives them drivable heights.
/// The elevation is bent to suit them.
void prepare_roads(Map& map, Jobs& jobs);

}  // namespace sprawl
