// Bends the land towards the roads. Elevation data is coarse and a road's grade is not, so where a
// drivable profile strays far from the data, it is the data that is wrong.
#pragma once

#include "map/map.hpp"
#include "roads/profile.hpp"

namespace sprawl {

[[nodiscard]] Elevation fit_land(Elevation land, const std::vector<Stray>& strays,
                                 const RoadSettings& settings);

}  // namespace sprawl
