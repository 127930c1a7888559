// Polygons with holes, and the operations on them that GEOS provides. Safe on any thread.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// The last point is not a repeat of the first. Either winding is allowed.
using Ring = std::vector<DVec2>;

struct Polygon {
  Ring outer;
  std::vector<Ring> holes;
};

using Polygons = std::vector<Polygon>;
using Triangle = std::array<DVec2, 3>;

/// Square metres; positive if the ring turns right, which is clockwise seen from above.
[[nodiscard]] double signed_area(const Ring& ring);
[[nodiscard]] double area(const Polygon& polygon);
[[nodiscard]] Rect bounds_of(std::span<const DVec2> points);
[[nodiscard]] bool contains(const Ring& ring, const DVec2& point);
[[nodiscard]] bool contains(const Polygon& polygon, const DVec2& point);
[[nodiscard]] Polygon polygon_of(const Rect& rect);

// These accept polygons that overlap or cross themselves, and return valid ones.
[[nodiscard]] Polygons repaired(const Polygon& polygon);
[[nodiscard]] Polygons united(std::span<const Polygon> polygons);
[[nodiscard]] Polygons intersection(const Polygon& polygon, const Polygon& with);
[[nodiscard]] Polygons difference(const Polygon& polygon, std::span<const Polygon> without);
/// Grown by `metres`, or shrunk if negative, with sharp corners.
[[nodiscard]] Polygons offset(const Polygon& polygon, double metres);
[[nodiscard]] Polygons simplified(const Polygon& polygon, double tolerance);
/// The four corners of the smallest rectangle around it, at any angle; fewer if it has no area.
[[nodiscard]] Ring smallest_rectangle(const Polygon& polygon);

/// With no new points. Each triangle is counter-clockwise seen from above, so it faces up.
[[nodiscard]] std::vector<Triangle> triangulate(const Polygon& polygon);

}  // namespace sprawl
