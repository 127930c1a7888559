// Lays faces on the ground, for what needs sharper edges than the ground's cover can give.
#pragma once

#include "cook/rings.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// What lies flat on the ground. Roads lie 7 cm above it, and so hide what has a smaller `lift`.
struct Coat {
  Material material;
  double lift = 0.03;  ///< Metres.
};

/// Faces are divided as far as the ground's shape needs. They are drawn, but are not solid, and are
/// left out over water and holes.
class Drape {
 public:
  Drape(const Site& site, TileGeometry& geometry) : site_(&site), geometry_(&geometry) {}

  /// Convex, and counter-clockwise from above. The last two corners may be the same.
  using Quad = std::array<DVec2, 4>;

  void add(const Quad& quad, const Coat& coat);
  void add(const Polygon& shape, const Coat& coat);
  /// `width` is metres.
  void add_line(const Edge& edge, double width, const Coat& coat);

  /// The tile's sector that is nearest to `point`.
  [[nodiscard]] SectorGeometry& sector_near(const DVec2& point) const;

 private:
  [[nodiscard]] bool has_ground(const DVec2& point) const;
  [[nodiscard]] bool lies_flat(const Quad& quad) const;

  const Site* site_;
  TileGeometry* geometry_;
};

/// The quadrilateral of each segment of a line, between `left` and `right` metres to its right.
[[nodiscard]] std::vector<Drape::Quad> quads_along(std::span<const DVec2> line, double left,
                                                   double right);

}  // namespace sprawl
