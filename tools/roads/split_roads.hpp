// Brings mapped roads into pieces that meet only at their ends.
#pragma once

#include "map/map.hpp"
#include "roads/road_settings.hpp"

namespace sprawl {

/// Also rounds the bends, puts a point at least every `profile_spacing`, rounds points to the
/// centimetre, and drops pieces that repeat another. Each piece gets an id of its own.
[[nodiscard]] std::vector<Road> split_roads(std::vector<Road> roads, const RoadSettings& settings);

}  // namespace sprawl
