// Judges each sector's district from the buildings round it, so that any map has districts.
#pragma once

#include "cook/neighbourhood.hpp"
#include "world/district_tile.hpp"

namespace sprawl {

/// Square metres.
struct FloorAreas {
  double footprints = 0.0;
  double floors = 0.0;
  double industry = 0.0;  ///< Of the footprints.

  void operator+=(const FloorAreas& more) {
    *this = {footprints + more.footprints, floors + more.floors, industry + more.industry};
  }
};

[[nodiscard]] FloorAreas floor_areas_of(const Building& building);
/// Of `land` square metres with that much built on them.
[[nodiscard]] DistrictKind district_kind(const FloorAreas& built, double land);

[[nodiscard]] DistrictTile zone_tile(const Neighbourhood& source);

}  // namespace sprawl
