// Walls with whole bays and storeys, which follow the ground down a slope.
#pragma once

#include "cook/building_works.hpp"

namespace sprawl {

/// Where the rows of windows lie.
struct Storeys {
  double floor = 0.0;   ///< Metres above the sea, of the lowest.
  double height = 3.0;  ///< Metres, of each.
  bool on_ground = true;
};

/// `shape` is `tidied`.
void add_facades(BuildingWorks& works, const Polygon& shape, Span span, const Storeys& storeys);

}  // namespace sprawl
