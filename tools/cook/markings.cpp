#include "cook/markings.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres.
struct MarkingSettings {
  double bay_width = 2.6;
  double bay_depth = 5.0;
  double aisle_width = 6.5;
  double line_width = 0.14;
  double narrowest_pitch = 12.0;
};
constexpr MarkingSettings settings;

constexpr Coat tarmac{{Colour::hex(0x5C5D61), Surface::asphalt}, 0.042};
constexpr Coat paint{{Colour::hex(0xDCDCD6)}, 0.08};

/// Axes along a shape's longest side, and its bounds on them.
struct Axes {
  explicit Axes(const Ring& ring) : along(main_direction(ring)) {
    for (const DVec2& point : ring) {
      bounds.add({glm::dot(point, along), cross(along, point)});
    }
  }
  [[nodiscard]] DVec2 at(const DVec2& local) const {
    return along * local.x + right_of(along) * local.y;
  }

  DVec2 along;
  Rect bounds;
};

/// Rows of bays stand back to back, with an aisle between each pair.
std::vector<Edge> add_bays(const Site& site, Drape& drape, const Polygon& shape) {
  const Axes axes(shape.outer);
  const DVec2 bay(settings.bay_width, settings.bay_depth);
  const auto has_room = [&](const DVec2& corner) {
    const DVec2 middle = axes.at(corner + bay / 2.0);
    const Polygon outline = rectangle_at(middle, axes.along, bay / 2.0 - 0.3);
    return std::ranges::all_of(outline.outer,
                               [&](const DVec2& at) { return contains(shape, at); }) &&
           !site.roads.covers(middle, bay.x / 2.0) && !site.footprints.covers(middle, bay.x / 2.0);
  };
  const DVec2 size = axes.bounds.size();
  const auto columns = static_cast<int>(size.x / bay.x);
  std::vector<Edge> bays;
  for (int row = 0;; ++row) {
    const int aisles = (row + 1) / 2;
    const double across = row * bay.y + aisles * settings.aisle_width;
    if (across + bay.y > size.y + 0.5) {
      return bays;
    }
    bool after_bay = false;
    for (int column = 0; column <= columns; ++column) {
      const DVec2 corner = axes.bounds.min + DVec2(column * bay.x, across);
      if (const bool is_bay = has_room(corner); std::exchange(after_bay, is_bay) || is_bay) {
        drape.add_line({axes.at(corner), axes.at(corner + DVec2(0.0, bay.y))}, settings.line_width,
                       paint);
      }
      if (after_bay) {
        const DVec2 near = axes.at(corner + DVec2(bay.x / 2.0, 0.0));
        const DVec2 far = axes.at(corner + DVec2(bay.x / 2.0, bay.y));
        bays.push_back(row % 2 == 0 ? Edge{far, near} : Edge{near, far});
      }
    }
  }
}

/// Touchlines, a halfway line and a centre circle, if the pitch is a rectangle.
void add_pitch_lines(Drape& drape, const Polygon& shape) {
  constexpr int circle_sides = 12;
  const Axes axes(shape.outer);
  const DVec2 size = axes.bounds.size();
  if (std::min(size.x, size.y) < settings.narrowest_pitch || area(shape) < 0.95 * size.x * size.y) {
    return;
  }
  const auto add = [&](const Edge& edge) {
    drape.add_line({axes.at(edge.from), axes.at(edge.to)}, 1.5 * settings.line_width, paint);
  };
  const Rect field = axes.bounds.grown(-1.0);
  const DVec2 centre = field.centre();
  for_each_edge(polygon_of(field), add);
  add({{centre.x, field.min.y}, {centre.x, field.max.y}});
  Polygon circle;
  for (int corner = 0; corner < circle_sides; ++corner) {
    const double angle = 2.0 * pi * corner / circle_sides;
    circle.outer.push_back(centre + 0.14 * size.y * DVec2(std::cos(angle), std::sin(angle)));
  }
  for_each_edge(circle, add);
}

}  // namespace

std::vector<MarkedCarPark> add_markings(const Site& site, Drape& drape) {
  std::vector<MarkedCarPark> car_parks;
  for (const Area& area : site.source.own().areas) {
    if (area.use == LandUse::car_park) {
      drape.add(area.shape, tarmac);
      car_parks.push_back({&area.shape, add_bays(site, drape, area.shape)});
    } else if (area.use == LandUse::pitch) {
      add_pitch_lines(drape, area.shape);
    }
  }
  return car_parks;
}

}  // namespace sprawl
