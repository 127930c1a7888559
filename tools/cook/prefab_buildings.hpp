// Stands a user's prefabs on a footprint, in place of the building that would be made for it.
#pragma once

#include <map>

#include "cook/building_works.hpp"
#include "cook/overlays.hpp"
#include "cook/skyline.hpp"

namespace sprawl {

/// Placements that are only drawn, since what is solid of them is in the buildings' mesh.
using DrawnPlacements = std::map<Sector, std::vector<Placement>>;

/// `base` runs from below the lowest ground to the ground floor. Returns a silhouette for each
/// copy, or none if no copy fits.
[[nodiscard]] std::vector<Silhouette> add_prefab_building(BuildingWorks& works,
                                                          const Replacement& replacement, Span base,
                                                          DrawnPlacements& drawn);

}  // namespace sprawl
