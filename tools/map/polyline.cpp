#include "map/polyline.hpp"

#include <algorithm>
#include <cmath>

#include "map/geos_session.hpp"

namespace sprawl {

Polyline closed_line(const Ring& ring) {
  Polyline line = ring;
  line.push_back(ring.front());
  return line;
}

std::vector<Polyline> parts_within(std::span<const DVec2> line, const Rect& rect) {
  std::vector<Polyline> parts;
  for (std::size_t index = 1; index < line.size(); ++index) {
    const DVec2 from = line[index - 1];
    const DVec2 step = line[index] - from;
    if (!rect.overlaps(bounds_of(line.subspan(index - 1, 2)))) {
      continue;
    }
    double enters = 0.0;
    double leaves = 1.0;
    for (const int axis : {0, 1}) {
      if (step[axis] != 0.0) {
        const double at_min = (rect.min[axis] - from[axis]) / step[axis];
        const double at_max = (rect.max[axis] - from[axis]) / step[axis];
        enters = std::max(enters, std::min(at_min, at_max));
        leaves = std::min(leaves, std::max(at_min, at_max));
      }
    }
    const DVec2 start = rect.nearest(from + step * enters);
    const DVec2 end = leaves < 1.0 ? rect.nearest(from + step * leaves) : line[index];
    if (enters >= leaves || start == end) {
      continue;
    }
    if (parts.empty() || parts.back().back() != start) {
      parts.push_back({start});
    }
    parts.back().push_back(end);
  }
  return parts;
}

Polyline subdivided(std::span<const DVec2> line, double longest) {
  Polyline result;
  for (const DVec2& point : line) {
    if (!result.empty()) {
      const DVec2 from = result.back();
      const auto steps = static_cast<int>(std::ceil(glm::distance(from, point) / longest));
      for (int step = 1; step < steps; ++step) {
        result.push_back(from + (point - from) * (static_cast<double>(step) / steps));
      }
    }
    result.push_back(point);
  }
  return result;
}

Polygons widened(std::span<const Polyline> lines, double metres) {
  constexpr int segments_per_quarter_turn = 3;
  const GeosSession geos;
  return geos.polygons_of(
      geos.apply(GEOSBuffer_r, geos.shape_of_lines(lines), metres, segments_per_quarter_turn));
}

Polygons faces_between(std::span<const Polyline> lines) {
  const GeosSession geos;
  return geos.polygons_of(geos.faces_of(geos.apply(GEOSUnaryUnion_r, geos.shape_of_lines(lines))));
}

}  // namespace sprawl
