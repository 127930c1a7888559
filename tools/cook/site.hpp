// A tile made ready for building on: its source, its roads and water, and its finished ground.
#pragma once

#include "cook/footprints.hpp"
#include "cook/water.hpp"
#include "roads/road_works.hpp"

namespace sprawl {

/// Every sample has the same value in each tile that holds it, except near the margin's rim.
struct Site {
  /// `neighbourhood` must outlive it.
  explicit Site(const Neighbourhood& neighbourhood);

  const Neighbourhood& source;
  RoadWorks roads;
  Footprints footprints;
  Water water;
  HeightGrid ground;  ///< On the samples of a `Raster`.
  Raster<std::optional<LandUse>> land_use;
  Raster<Cover> cover;
  Raster<std::uint8_t> under_road;  ///< 1 under a carriageway on the ground, else 0.
};

}  // namespace sprawl
