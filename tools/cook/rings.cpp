#include "cook/rings.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Slightest first, so that a curve is thinned evenly.
void drop_slight_corners(Ring& ring, double tolerance) {
  while (ring.size() >= 3) {
    std::optional<std::size_t> slightest;
    double least = tolerance;
    for (std::size_t corner = 0; corner < ring.size(); ++corner) {
      const DVec2 before = ring[(corner + ring.size() - 1) % ring.size()];
      const DVec2 chord = ring[(corner + 1) % ring.size()] - before;
      const double stand_off =
          std::abs(cross(chord, ring[corner] - before)) / std::max(glm::length(chord), 1e-9);
      if (stand_off < least) {
        least = stand_off;
        slightest = corner;
      }
    }
    if (!slightest) {
      return;
    }
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(*slightest));
  }
}

bool edges_cross(const Edge& first, const Edge& second) {
  const auto straddles = [](const Edge& edge, const Edge& line) {
    const DVec2 along = line.to - line.from;
    return cross(along, edge.from - line.from) * cross(along, edge.to - line.from) < 0.0;
  };
  return straddles(first, second) && straddles(second, first);
}

}  // namespace

std::optional<Polygon> tidied(Polygon polygon, double tolerance) {
  for_each_ring(polygon, [&](Ring& ring) {
    drop_slight_corners(ring, tolerance);
    if ((signed_area(ring) > 0.0) == (&ring == &polygon.outer)) {
      std::ranges::reverse(ring);
    }
  });
  std::erase_if(polygon.holes, [](const Ring& hole) { return hole.size() < 3; });
  return polygon.outer.size() < 3 ? std::nullopt : std::optional(std::move(polygon));
}

DVec2 corner_shift(const DVec2& first_normal, double first_distance, const DVec2& second_normal,
                   double second_distance) {
  const double sine = cross(first_normal, second_normal);
  if (std::abs(sine) < 1e-6) {
    return second_normal * std::max(first_distance, second_distance);
  }
  return (right_of(first_normal) * second_distance - right_of(second_normal) * first_distance) /
         sine;
}

Polygon outset(const Polygon& polygon, double metres) {
  constexpr double longest_mitre = 3.0;  // In multiples of the distance.
  Polygon result = polygon;
  for_each_ring(result, [&](Ring& ring) {
    const Ring original = ring;
    DVec2 before = edge_of(original, ring.size() - 1).outwards();
    for (std::size_t corner = 0; corner < ring.size(); ++corner) {
      const DVec2 after = edge_of(original, corner).outwards();
      const DVec2 shift = corner_shift(before, 1.0, after, 1.0);
      ring[corner] += shift * metres * std::min(1.0, longest_mitre / glm::length(shift));
      before = after;
    }
  });
  return result;
}

double distance_to(const Polygon& polygon, const DVec2& point) {
  if (contains(polygon, point)) {
    return 0.0;
  }
  double least = std::numeric_limits<double>::max();
  for_each_edge(polygon,
                [&](const Edge& edge) { least = std::min(least, edge.distance_to(point)); });
  return least;
}

bool come_within(const Polygon& first, const Polygon& second, double margin) {
  bool near = contains(first, second.outer[0]) || contains(second, first.outer[0]);
  const Rect reach = bounds_of(second.outer).grown(margin);
  for_each_edge(first, [&](const Edge& edge) {
    if (near || !reach.overlaps({glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)})) {
      return;
    }
    for_each_edge(second, [&](const Edge& other) {
      near = near || edges_cross(edge, other) || edge.distance_to(other.from) < margin ||
             other.distance_to(edge.from) < margin;
    });
  });
  return near;
}

Polygon rectangle_at(const DVec2& centre, const DVec2& along, const DVec2& half_size) {
  const DVec2 ahead = along * half_size.x;
  const DVec2 right = right_of(along) * half_size.y;
  return {.outer = {centre - ahead + right, centre + ahead + right, centre + ahead - right,
                    centre - ahead - right}};
}

DVec2 main_direction(const Ring& ring) {
  Edge longest = edge_of(ring, 0);
  for (std::size_t corner = 1; corner < ring.size(); ++corner) {
    if (const Edge edge = edge_of(ring, corner); edge.length() > longest.length()) {
      longest = edge;
    }
  }
  return longest.direction();
}

}  // namespace sprawl
