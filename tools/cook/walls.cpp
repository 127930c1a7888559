#include "cook/walls.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres.
struct WallSettings {
  double narrowest_with_windows = 1.9;
  double street_reach = 9.0;       ///< A wall faces a street that lies within this.
  double deepest_threshold = 0.5;  ///< Below the ground, of a storey added on the downhill side.
  double outline_footing = 4.0;    ///< Deeper than the wall, since far ground lies lower.
  double outline_tolerance = 0.8;
  std::size_t most_outline_corners = 8;  ///< A shape with more is simplified for the outline.
};
constexpr WallSettings settings;

bool faces_street(const BuildingWorks& works, const Edge& edge) {
  const double radius = settings.street_reach / 2.0;
  const DVec2 ahead = edge.at(0.5) + edge.outwards() * (radius + 0.5);
  return works.in_one_sector && works.site.roads.covers(ahead, radius) &&
         !works.site.footprints.covers(edge.at(0.5) + edge.outwards(), 0.0, works.building.id);
}

/// How many more storeys fit below the floor, where the ground falls away. A raised part has at
/// least one, so that it gets no doors.
double storeys_below(const BuildingWorks& works, const Edge& edge, const Storeys& storeys) {
  const double high_ground =
      std::max(works.ground_at(edge.at(0.25)), works.ground_at(edge.at(0.75)));
  const double room = storeys.floor - high_ground + settings.deepest_threshold;
  return storeys.on_ground ? std::max(0.0, std::floor(room / storeys.height)) : 1.0;
}

void add_facade(BuildingWorks& works, const Edge& edge, Span span, const Storeys& storeys,
                Layers layers) {
  const BuildingStyle& style = works.style;
  if (edge.length() < settings.narrowest_with_windows || works.building.use == BuildingUse::tank) {
    works.faces.add_wall(edge, span, {style.wall}, layers);
    return;
  }
  const bool special =
      storeys.on_ground && style.street_floor != GroundFloor::windows && faces_street(works, edge);
  const Material material{
      style.wall,
      Surface::facade,
      {std::to_underlying(style.facade),
       std::to_underlying(special ? style.street_floor : GroundFloor::windows), style.seed}};
  const double bays = std::max(1.0, std::round(edge.length() / style.bay_width));
  const double below = storeys_below(works, edge, storeys);
  const auto storey_at = [&](double height) {
    return (height - storeys.floor) / storeys.height + below;
  };
  works.faces.add_wall(edge, span, material, layers,
                       Bounds<Vec2>{{0.0, storey_at(span.bottom)}, {bays, storey_at(span.top)}});
}

}  // namespace

void add_facades(BuildingWorks& works, const Polygon& shape, Span span, const Storeys& storeys) {
  for_each_edge(shape,
                [&](const Edge& edge) { add_facade(works, edge, span, storeys, near_and_solid); });
  if (!works.seen_from_afar) {
    return;
  }
  if (storeys.on_ground && span.bottom < storeys.floor) {
    span.bottom -= settings.outline_footing;
  }
  const bool simplify = shape.outer.size() > settings.most_outline_corners;
  for_each_edge(simplify ? tidied(shape, settings.outline_tolerance).value_or(shape) : shape,
                [&](const Edge& edge) { add_facade(works, edge, span, storeys, only_outline); });
}

}  // namespace sprawl
