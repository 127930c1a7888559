#include "map/polygon.hpp"

#include <algorithm>
#include <optional>

#include "map/geos_session.hpp"

namespace sprawl {
namespace {

/// Most footprints have no holes and at most this many corners. Quadratic methods handle them
/// faster than they can be carried into GEOS and back.
constexpr std::size_t most_corners_of_small = 24;

double turn(const DVec2& from, const DVec2& through, const DVec2& to) {
  return cross(through - from, to - from);
}

bool segments_meet(const DVec2& first_start, const DVec2& first_end, const DVec2& second_start,
                   const DVec2& second_end) {
  const Rect first{glm::min(first_start, first_end), glm::max(first_start, first_end)};
  return first.overlaps({glm::min(second_start, second_end), glm::max(second_start, second_end)}) &&
         turn(first_start, first_end, second_start) * turn(first_start, first_end, second_end) <=
             0.0 &&
         turn(second_start, second_end, first_start) * turn(second_start, second_end, first_end) <=
             0.0;
}

bool is_small_and_valid(const Polygon& polygon) {
  const Ring& ring = polygon.outer;
  const std::size_t count = ring.size();
  if (!polygon.holes.empty() || count > most_corners_of_small || !std::isnormal(area(polygon))) {
    return false;
  }
  for (std::size_t first = 0; first + 2 < count; ++first) {
    for (std::size_t second = first + 2; second < count - (first == 0 ? 1 : 0); ++second) {
      if (segments_meet(ring[first], ring[first + 1], ring[second], ring[(second + 1) % count])) {
        return false;
      }
    }
  }
  return true;
}

/// Whether `polygon` is an upright rectangle with all of `inner` inside it.
bool is_rectangle_around(const Polygon& polygon, const Rect& inner) {
  const Rect outer = bounds_of(polygon.outer);
  return polygon.holes.empty() && outer.contains(inner.min) && outer.contains(inner.max) &&
         polygon.outer == polygon_of(outer).outer;
}

/// For a ring that turns left. Nothing if rounding leaves no ear to clip.
std::optional<std::vector<Triangle>> clip_ears(Ring ring) {
  std::vector<Triangle> triangles;
  triangles.reserve(ring.size() - 2);
  for (std::size_t tip = 0, misses = 0; ring.size() >= 3; ++tip) {
    const std::size_t count = ring.size();
    tip %= count;
    const Triangle ear{ring[(tip + count - 1) % count], ring[tip], ring[(tip + 1) % count]};
    const auto blocks = [&](const DVec2& point) {
      constexpr double slack = 1e-9;
      return std::ranges::find(ear, point) == ear.end() && turn(ear[0], ear[1], point) <= slack &&
             turn(ear[1], ear[2], point) <= slack && turn(ear[2], ear[0], point) <= slack;
    };
    if (turn(ear[0], ear[1], ear[2]) < 0.0 && std::ranges::none_of(ring, blocks)) {
      triangles.push_back(ear);
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
      misses = 0;
    } else if (++misses > count) {
      return std::nullopt;
    }
  }
  return triangles;
}

}  // namespace

double signed_area(const Ring& ring) {
  double twice_area = 0.0;
  for (std::size_t corner = 2; corner < ring.size(); ++corner) {
    twice_area += turn(ring[0], ring[corner - 1], ring[corner]);
  }
  return twice_area / 2.0;
}

double area(const Polygon& polygon) {
  double total = std::abs(signed_area(polygon.outer));
  for (const Ring& hole : polygon.holes) {
    total -= std::abs(signed_area(hole));
  }
  return total;
}

Rect bounds_of(std::span<const DVec2> points) {
  Rect bounds;
  for (const DVec2& point : points) {
    bounds.add(point);
  }
  return bounds;
}

bool contains(const Ring& ring, const DVec2& point) {
  bool inside = false;
  for (std::size_t end = 0, start = ring.size() - 1; end < ring.size(); start = end++) {
    const bool southwards = ring[end].y > point.y;
    if (southwards != (ring[start].y > point.y) &&
        southwards == (turn(ring[start], ring[end], point) > 0.0)) {
      inside = !inside;
    }
  }
  return inside;
}

bool contains(const Polygon& polygon, const DVec2& point) {
  return contains(polygon.outer, point) &&
         std::ranges::none_of(polygon.holes,
                              [&](const Ring& hole) { return contains(hole, point); });
}

Polygon polygon_of(const Rect& rect) {
  return {.outer = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}}};
}

Polygons repaired(const Polygon& polygon) {
  if (is_small_and_valid(polygon)) {
    return {polygon};
  }
  const GeosSession geos;
  return geos.polygons_of(geos.valid_shape_of(polygon));
}

Polygons united(std::span<const Polygon> polygons) {
  if (polygons.size() == 1) {
    return repaired(polygons[0]);
  }
  const GeosSession geos;
  return geos.polygons_of(geos.union_of(polygons));
}

Polygons intersection(const Polygon& polygon, const Polygon& with) {
  const Rect bounds = bounds_of(polygon.outer);
  if (!bounds.overlaps(bounds_of(with.outer))) {
    return {};
  }
  if (is_rectangle_around(with, bounds)) {
    return repaired(polygon);
  }
  const GeosSession geos;
  return geos.polygons_of(geos.apply(GEOSIntersection_r, geos.valid_shape_of(polygon),
                                     geos.valid_shape_of(with).get()));
}

Polygons difference(const Polygon& polygon, std::span<const Polygon> without) {
  const Rect bounds = bounds_of(polygon.outer);
  Polygons near;
  std::ranges::copy_if(without, std::back_inserter(near), [&](const Polygon& other) {
    return bounds.overlaps(bounds_of(other.outer));
  });
  if (near.empty()) {
    return repaired(polygon);
  }
  const GeosSession geos;
  const GeosSession::Shape cut = geos.union_of(near);
  return cut ? geos.polygons_of(
                   geos.apply(GEOSDifference_r, geos.valid_shape_of(polygon), cut.get()))
             : repaired(polygon);
}

Polygons offset(const Polygon& polygon, double metres) {
  constexpr double longest_mitre = 3.0;  // In multiples of the offset.
  const GeosSession geos;
  return geos.polygons_of(geos.apply(GEOSBufferWithStyle_r, geos.valid_shape_of(polygon), metres, 1,
                                     GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, longest_mitre));
}

Polygons simplified(const Polygon& polygon, double tolerance) {
  const GeosSession geos;
  return geos.polygons_of(
      geos.apply(GEOSTopologyPreserveSimplify_r, geos.valid_shape_of(polygon), tolerance));
}

Ring smallest_rectangle(const Polygon& polygon) {
  if (polygon.outer.empty()) {
    return {};
  }
  // GEOS intersects lines in general form, which loses precision far from the origin.
  const DVec2 origin = polygon.outer[0];
  Polygon moved{.outer = polygon.outer};
  for (DVec2& point : moved.outer) {
    point -= origin;
  }
  const GeosSession geos;
  Polygons rectangle =
      geos.polygons_of(geos.apply(GEOSMinimumRotatedRectangle_r, geos.shape_of(moved)));
  if (rectangle.empty()) {
    return {};
  }
  for (DVec2& point : rectangle[0].outer) {
    point += origin;
  }
  return std::move(rectangle[0].outer);
}

std::vector<Triangle> triangulate(const Polygon& polygon) {
  if (is_small_and_valid(polygon)) {
    Ring ring = polygon.outer;
    if (signed_area(ring) > 0.0) {
      std::ranges::reverse(ring);
    }
    if (auto triangles = clip_ears(std::move(ring))) {
      return std::move(*triangles);
    }
  }
  const GeosSession geos;
  std::vector<Triangle> triangles;
  for (const Polygon& piece : geos.polygons_of(
           geos.apply(GEOSConstrainedDelaunayTriangulation_r, geos.valid_shape_of(polygon)))) {
    if (const double size = signed_area(piece.outer); size != 0.0) {
      const Ring& corners = piece.outer;
      triangles.push_back({corners[0], corners[size < 0.0 ? 1 : 2], corners[size < 0.0 ? 2 : 1]});
    }
  }
  return triangles;
}

}  // namespace sprawl
