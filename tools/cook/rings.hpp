// The edges of footprints, and quick measures and changes of them that keep their corners.
#pragma once

#include <optional>

#include "map/polygon.hpp"

namespace sprawl {

struct Edge {
  DVec2 from{};
  DVec2 to{};

  [[nodiscard]] double length() const { return glm::distance(from, to); }
  [[nodiscard]] DVec2 direction() const { return glm::normalize(to - from); }
  /// For an edge of a `tidied` polygon.
  [[nodiscard]] DVec2 outwards() const { return right_of(direction()); }
  [[nodiscard]] DVec2 at(double share) const { return from + (to - from) * share; }
  [[nodiscard]] double distance_to(const DVec2& point) const {
    const DVec2 along = to - from;
    const double share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12);
    return glm::distance(point, at(glm::clamp(share, 0.0, 1.0)));
  }
};

/// The edge that leaves a corner. Corners count on round the ring.
[[nodiscard]] inline Edge edge_of(const Ring& ring, std::size_t corner) {
  return {ring[corner % ring.size()], ring[(corner + 1) % ring.size()]};
}

void for_each_ring(auto& polygon, const auto& visit) {
  visit(polygon.outer);
  for (auto& hole : polygon.holes) {
    visit(hole);
  }
}

void for_each_edge(const Polygon& polygon, const auto& visit) {
  for_each_ring(polygon, [&](const Ring& ring) {
    for (std::size_t end = 0, start = ring.size() - 1; end < ring.size(); start = end++) {
      visit(Edge{ring[start], ring[end]});
    }
  });
}

/// Wound with its inside on the left, and without the corners that stand less than `tolerance`
/// metres off the line between their neighbours. Nothing if too little is left.
[[nodiscard]] std::optional<Polygon> tidied(Polygon polygon, double tolerance);

/// Where a corner goes when its edges, with these outward normals, move out by these distances.
[[nodiscard]] DVec2 corner_shift(const DVec2& first_normal, double first_distance,
                                 const DVec2& second_normal, double second_distance);

/// A `tidied` polygon with each edge moved out by a distance that is small beside the edges.
[[nodiscard]] Polygon outset(const Polygon& polygon, double metres);

/// Zero inside.
[[nodiscard]] double distance_to(const Polygon& polygon, const DVec2& point);

/// Whether two polygons overlap, or come within `margin` metres of each other.
[[nodiscard]] bool come_within(const Polygon& first, const Polygon& second, double margin);

/// A rectangle wound as by `tidied`. `half_size.x` lies along the unit vector `along`.
[[nodiscard]] Polygon rectangle_at(const DVec2& centre, const DVec2& along, const DVec2& half_size);

/// The direction of the longest edge.
[[nodiscard]] DVec2 main_direction(const Ring& ring);

}  // namespace sprawl
