// Decides which part of the Earth a map's world covers.
#pragma once

#include "import/extract.hpp"
#include "world/grid.hpp"

namespace sprawl::osm {

struct WorldExtent {
  DVec2 origin_lonlat{};
  TileRange tiles;
  Rect wanted;  ///< World metres; the tiles cover it, with a margin.
};

/// The box is in degrees; its west may exceed its east, across the 180th meridian.
[[nodiscard]] Result<WorldExtent> extent_of_box(const Rect& lonlat);

/// Covers the buildings and roads, but for small groups far from the rest. `extract` is in degrees.
[[nodiscard]] Result<WorldExtent> built_up_extent(const Extract& extract);

}  // namespace sprawl::osm
