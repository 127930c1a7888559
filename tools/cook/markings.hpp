// The tarmac and bays of car parks, and the lines of pitches.
#pragma once

#include "cook/drape.hpp"

namespace sprawl {

struct MarkedCarPark {
  const Polygon* shape = nullptr;
  std::vector<Edge> bays;  ///< The middle line of each, from its aisle inwards.
};

[[nodiscard]] std::vector<MarkedCarPark> add_markings(const Site& site, Drape& drape);

}  // namespace sprawl
