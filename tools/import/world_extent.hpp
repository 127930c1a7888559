// Decides which part of the Earth a map's world covers.
#pragma once

#include "import/extract.hpp"
#include "map/map.hpp"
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

/// The same part of the Earth, measured from the origin of a world that it overlaps, so that what
/// was placed in that world stays where it is. Unchanged if they do not overlap.
[[nodiscard]] WorldExtent in_frame_of(const WorldInfo& earlier, const WorldExtent& extent);

}  // namespace sprawl::osm
