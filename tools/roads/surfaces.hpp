// The top surfaces of roads as convex pieces, for asking what lies where.
#pragma once

#include <array>
#include <span>

#include "roads/network.hpp"
#include "roads/rect_index.hpp"

namespace sprawl {

/// A triangle or a nearly flat quadrilateral, counter-clockwise seen from above.
struct Facet {
  std::array<DVec3, 4> corners{};
  int corner_count = 4;
  bool carriageway = true;
  bool on_bridge = false;
  bool in_tunnel = false;

  [[nodiscard]] std::span<const DVec3> outline() const {
    return std::span(corners).first(corner_count);
  }
  [[nodiscard]] Rect bounds() const;
  /// One that no part of the facet lies below.
  [[nodiscard]] Plane plane_below() const;
  /// Whether it overlaps a convex shape, seen from above.
  [[nodiscard]] bool overlaps(std::span<const DVec2> shape) const;
};

class Surfaces {
 public:
  Surfaces() = default;
  explicit Surfaces(std::vector<Facet> facets);

  [[nodiscard]] std::span<const Facet> all() const { return facets_; }

  /// Calls `test` with those whose bounds overlap `area`, until it returns true.
  template <class Test>
  bool any(const Rect& area, Test&& test) const {
    return index_.any(area, [&](std::uint32_t index) { return test(facets_[index]); });
  }

  /// Whether a convex prism from `bottom` to `top` would stand in the way of traffic.
  [[nodiscard]] bool obstructed_by(std::span<const DVec2> shape, double bottom, double top,
                                   double headroom) const;

 private:
  std::vector<Facet> facets_;
  RectIndex index_;
};

/// Those of the ribbons and junctions within `area`.
[[nodiscard]] std::vector<Facet> carriageway_facets(const Network& network, const Rect& area);

}  // namespace sprawl
