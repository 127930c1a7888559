#include "cook/skyline.hpp"

#include <algorithm>

namespace sprawl {
namespace {

struct SkylineLevel {
  float farthest = 0.0F;      ///< Metres.
  int block_triangles = 0;    ///< For the most prominent buildings, with their walls.
  int roofs = 0;              ///< Of the next most prominent, each as one rectangle.
  float lowest_block = 0.0F;  ///< Metres.
};

constexpr std::array<SkylineLevel, 2> levels{{
    {3500.0F, 2000, 500, 0.0F},
    {std::numeric_limits<float>::max(), 500, 100, 14.0F},
}};
constexpr double footing = 10.0;  ///< Metres deeper than the walls, since far ground lies lower.

/// The shape's smallest rectangle, unless that would fill in much that is open.
Polygon blocked_out(const Polygon& shape, bool roof_only) {
  if (shape.outer.size() <= 4 && (roof_only || shape.holes.empty())) {
    return {.outer = shape.outer};
  }
  Polygon rectangle = tidied({.outer = smallest_rectangle(shape)}, 0.01).value_or(shape);
  if (roof_only || area(shape) > 0.7 * area(rectangle)) {
    return rectangle;
  }
  return tidied(shape, 0.1 * std::sqrt(area(shape))).value_or(rectangle);
}

class SkylineWriter {
 public:
  SkylineWriter(Tile tile, MeshBuilder& mesh) : corner_(tile.corner()), mesh_(&mesh) {}

  /// These return how many triangles they added.
  int add_roof(const Silhouette& part, const Polygon& shape) {
    const Material material{part.pitched ? part.style.tiles : part.style.felt};
    const std::vector<Triangle> triangles = triangulate(shape);
    for (const auto& [first, second, third] : triangles) {
      const double top = top_of(part);
      mesh_->add_face({at(first, top), at(second, top), at(third, top)}, material);
    }
    return static_cast<int>(triangles.size());
  }

  int add_walls(const Silhouette& part, const Polygon& shape) {
    constexpr double storey = 3.3;  // Metres.
    const BuildingStyle& style = part.style;
    const Material material = facade_material(style.facade());
    const double top = top_of(part);
    const double floor = part.span.top - part.height;
    const double bottom = part.span.bottom - (part.span.bottom < floor ? footing : 0.0);
    const double high = std::max(1.0, std::round((top - floor) / storey));
    const double low = high - (top - bottom) / storey;
    int triangles = 0;
    for_each_edge(shape, [&](const Edge& edge) {
      const double bays = std::max(1.0, std::round(edge.length() / style.bay_width));
      mesh_->add_face({at(edge.from, bottom, {0.0, low}), at(edge.to, bottom, {bays, low}),
                       at(edge.to, top, {bays, high}), at(edge.from, top, {0.0, high})},
                      material);
      triangles += 2;
    });
    return triangles;
  }

 private:
  /// Halfway up a pitched roof.
  static double top_of(const Silhouette& part) {
    return part.span.top - (part.pitched ? std::min(1.5, 0.2 * part.height) : 0.0);
  }
  [[nodiscard]] FaceCorner at(const DVec2& point, double height, Vec2 uv = {}) const {
    return {Vec3(at_height(point - corner_, height)), uv};
  }

  DVec2 corner_;
  MeshBuilder* mesh_;
};

}  // namespace

void add_skyline(const Site& site, std::vector<Silhouette> silhouettes, MeshBuilder& skyline) {
  // By the size of its side, as seen from afar.
  std::ranges::stable_sort(silhouettes, std::greater{}, [](const Silhouette& part) {
    return part.height * std::sqrt(area(part.shape));
  });
  const auto water = site.water.far_surfaces();
  SkylineWriter writer(site.source.tile(), skyline);
  for (const SkylineLevel& level : levels) {
    int triangles = 0;
    int roofs = 0;
    for (const Silhouette& part : silhouettes) {
      if (triangles < level.block_triangles && part.height >= level.lowest_block && !part.open) {
        const Polygon shape = blocked_out(part.shape, false);
        triangles += writer.add_walls(part, shape) + writer.add_roof(part, shape);
      } else if (roofs++ < level.roofs) {
        writer.add_roof(part, blocked_out(part.shape, true));
      }
    }
    for (const auto& face : water) {
      skyline.add_face(face, water_material);
    }
    skyline.end_level(level.farthest);
  }
}

}  // namespace sprawl
