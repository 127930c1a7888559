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

/// How one wall is laid out.
struct WallPlan {
  Edge edge;
  FacadeLook look;
  int bays = 1;
  int first_bay = 0;   ///< The number of its first, so that a building's walls differ.
  double floor = 0.0;  ///< Metres above the sea, of the storey that the shader takes as lowest.
  bool on_street = false;

  /// The stretch from one bay to another, counted from the wall's start.
  [[nodiscard]] Edge stretch(double from, double to) const {
    return {edge.at(from / bays), edge.at(to / bays)};
  }
};

/// Nothing for a wall without windows.
[[nodiscard]] std::optional<WallPlan> plan_wall(const BuildingWorks& works, const Edge& edge,
                                                const Storeys& storeys);

/// `shape` is `tidied`.
void add_facades(BuildingWorks& works, const Polygon& shape, Span span, const Storeys& storeys);

}  // namespace sprawl
