// Open lines of straight segments, seen from above. Safe on any thread.
#pragma once

#include <span>
#include <vector>

#include "map/polygon.hpp"

namespace sprawl {

using Polyline = std::vector<DVec2>;

/// With its first point repeated at the end.
[[nodiscard]] Polyline closed_line(const Ring& ring);

/// The parts within `rect`, in order and in the same direction. Points inside stay exactly equal.
[[nodiscard]] std::vector<Polyline> parts_within(std::span<const DVec2> line, const Rect& rect);

/// With points added so that no segment is longer than `longest` metres.
[[nodiscard]] Polyline subdivided(std::span<const DVec2> line, double longest);

/// All that lies within `metres` of the lines.
[[nodiscard]] Polygons widened(std::span<const Polyline> lines, double metres);

/// The faces that the lines enclose. They may cross anywhere, and loose ends are ignored.
[[nodiscard]] Polygons faces_between(std::span<const Polyline> lines);

}  // namespace sprawl
