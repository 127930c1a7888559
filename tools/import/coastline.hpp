// Finds the sea from coastlines, which in an extract are open, clipped and sometimes broken.
#pragma once

#include <span>

#include "map/polyline.hpp"

namespace sprawl::osm {

struct LooseEnd {
  DVec2 point{};
  DVec2 heading{};  ///< Away from its line.
};

/// A line from `end` to beyond the world, through the nearest side of `mapped`.
[[nodiscard]] Polyline way_out(const LooseEnd& end, const Rect& mapped, const Rect& world);

/// The sea within `world`. Coastlines have it on their right. Gaps between them are closed, and
/// loose ends are led out through the nearest side of `mapped`, the area for which there is data.
/// A stretch of sea that holds many `settled` places is taken for a mistake, and left as land.
[[nodiscard]] Polygons sea_from_coastlines(std::span<const Polyline> coastlines, const Rect& world,
                                           Rect mapped, std::span<const DVec2> settled);

}  // namespace sprawl::osm
