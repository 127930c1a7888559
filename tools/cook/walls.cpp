#include "cook/walls.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres.
struct WallSettings {
  double narrowest_with_windows = 1.9;
  double street_reach = 9.0;   ///< A wall faces a street that lies within this.
  double garden_reach = 24.0;  ///< Likewise for the door of a house.
  double narrowest_shop = 4.0;
  double deepest_threshold = 0.5;  ///< Below the ground, of a storey added on the downhill side.
  double outline_footing = 4.0;    ///< Deeper than the wall, since far ground lies lower.
  double outline_tolerance = 0.8;
  std::size_t most_outline_corners = 8;  ///< A shape with more is simplified for the outline.
};
constexpr WallSettings settings;
static_assert(std::max(settings.garden_reach, 2.0 * settings.street_reach) < building_sight);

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

/// A house behind its garden has its door towards the road, or else to the south.
bool is_house_front(const BuildingWorks& works, const Edge& edge) {
  const double radius = settings.garden_reach / 3.0;
  const RoadWorks& roads = works.site.roads;
  return works.in_one_sector && works.building.use == BuildingUse::house &&
         (roads.covers(edge.at(0.5) + edge.outwards() * 2.0 * radius, radius) ||
          (edge.outwards().y > 0.7 && !roads.covers(edge.at(0.5), settings.garden_reach)));
}

void add_facade(BuildingWorks& works, const Edge& edge, Span span, const Storeys& storeys,
                Layers layers) {
  const std::optional<WallPlan> plan = plan_wall(works, edge, storeys);
  if (!plan) {
    works.faces.add_wall(edge, span, works.style.blank_wall(), layers);
    return;
  }
  const auto place = [&](int bay, double height) {
    return Vec2(plan->first_bay + bay, (height - plan->floor) / storeys.height);
  };
  works.faces.add_wall(edge, span, facade_material(plan->look), layers,
                       Bounds<Vec2>{place(0, span.bottom), place(plan->bays, span.top)});
}

}  // namespace

std::optional<WallPlan> plan_wall(const BuildingWorks& works, const Edge& edge,
                                  const Storeys& storeys) {
  const BuildingStyle& style = works.style;
  const double length = edge.length();
  if (length < settings.narrowest_with_windows || works.building.use == BuildingUse::tank) {
    return std::nullopt;
  }
  WallPlan plan{edge, style.facade()};
  plan.on_street = storeys.on_ground && faces_street(works, edge);
  if (plan.on_street && length > settings.narrowest_shop) {
    plan.look.ground_floor = style.street_floor;
  }
  plan.look.doors = plan.on_street || (storeys.on_ground && is_house_front(works, edge));
  const int step = plan.look.ground_floor == GroundFloor::shopfronts ? 2 : 1;  // Bays of a shop.
  plan.bays = step * std::max(1, static_cast<int>(std::lround(length / (step * style.bay_width))));
  plan.look.cell = Vec2(length / plan.bays, storeys.height);
  // A multiple of the periods of doors and shops.
  const DVec2 along = edge.direction();
  plan.first_bay = 60 * static_cast<int>((std::atan2(along.y, along.x) + 3.6) / 1.5);
  plan.floor = storeys.floor - storeys_below(works, edge, storeys) * storeys.height;
  return plan;
}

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
