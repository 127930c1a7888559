#include "roads/surfaces.hpp"

#include <algorithm>

#include "roads/tunnel_settings.hpp"

namespace sprawl {
namespace {

/// Whether some edge of `edges` has all of `edges` on one side and all of `other` on the other.
bool separates(std::span<const DVec2> edges, std::span<const DVec2> other) {
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const DVec2 start = edges[index];
    const DVec2 step = edges[(index + 1) % edges.size()] - start;
    const auto extent = [&](std::span<const DVec2> points) {
      const auto side = [&](const DVec2& point) { return cross(step, point - start); };
      const auto [least, most] = std::ranges::minmax(points, {}, side);
      return std::pair(side(least), side(most));
    };
    const auto [own_least, own_most] = extent(edges);
    const auto [other_least, other_most] = extent(other);
    if (own_most < other_least || other_most < own_least) {
      return true;
    }
  }
  return false;
}

}  // namespace

Rect Facet::bounds() const {
  Rect rect;
  for (const DVec3& corner : outline()) {
    rect.add(from_above(corner));
  }
  return rect;
}

Plane Facet::plane_below() const {
  constexpr double steepest = 0.3;  // A sliver's own plane can stand on edge.
  Plane plane = fit_plane(outline(), steepest);
  double highest = 0.0;
  for (const DVec3& corner : outline()) {
    highest = std::max(highest, plane.height_at(from_above(corner)) - corner.y);
  }
  plane.origin.y -= highest;
  return plane;
}

bool Facet::overlaps(std::span<const DVec2> shape) const {
  std::array<DVec2, 4> flat{};
  std::ranges::transform(outline(), flat.begin(), from_above<double>);
  const auto own = std::span(flat).first(corner_count);
  return !separates(own, shape) && !separates(shape, own);
}

Surfaces::Surfaces(std::vector<Facet> facets) : facets_(std::move(facets)) {
  std::vector<Rect> rects(facets_.size());
  std::ranges::transform(facets_, rects.begin(), &Facet::bounds);
  index_ = RectIndex(std::move(rects));
}

bool Surfaces::obstructed_by(std::span<const DVec2> shape, double bottom, double top,
                             double headroom) const {
  const Rect area = bounds_of(shape);
  return any(area, [&](const Facet& facet) {
    if (!facet.carriageway || !facet.overlaps(shape)) {
      return false;
    }
    const double surface = facet.plane_below().height_at(area.centre());
    return top > surface && bottom < surface + headroom;
  });
}

std::vector<Facet> carriageway_facets(const Network& network, const Rect& area) {
  std::vector<Facet> facets;
  for (std::size_t index = 0; index < network.ribbons.size(); ++index) {
    const Road& road = *network.layout.stretches[index].road;
    const double half = road.half_width();
    const Station* from = nullptr;
    for (const Station& to : network.ribbons[index].stations) {
      if (to.shapes && from != nullptr) {
        const Facet facet{.corners = {from->at(half), to.at(half), to.at(-half), from->at(-half)},
                          .on_bridge = road.structure == Structure::bridge,
                          .in_tunnel = is_tunnel(road)};
        if (facet.bounds().overlaps(area)) {
          facets.push_back(facet);
        }
      }
      from = to.shapes ? &to : from;
    }
  }
  for (const JunctionShape& shape : network.shapes) {
    for (const Polygon& part : shape.surface) {
      for (const Triangle& triangle : triangulate(part)) {
        Facet facet{.corner_count = 3, .on_bridge = shape.on_bridge, .in_tunnel = shape.in_tunnel};
        std::ranges::transform(triangle, facet.corners.begin(),
                               [&](const DVec2& corner) { return shape.plane.lift(corner); });
        facets.push_back(facet);
      }
    }
  }
  return facets;
}

}  // namespace sprawl
