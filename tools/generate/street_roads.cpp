#include "generate/street_roads.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace sprawl::city {
namespace {

struct StreetBuild {
  std::string_view title;
  RoadClass road_class;
  int lanes;             ///< Each way.
  float lane_width;      ///< Metres.
  float pavement_width;  ///< Metres.
  float speed;           ///< Kilometres an hour.
};

/// In the order of `StreetKind`.
constexpr auto street_builds = std::to_array<StreetBuild>({
    {"Boulevard", RoadClass::primary, 2, 3.3F, 4.0F, 60.0F},
    {"Avenue", RoadClass::secondary, 1, 3.7F, 3.2F, 50.0F},
    {"Road", RoadClass::tertiary, 1, 3.4F, 3.2F, 50.0F},
    {"Street", RoadClass::residential, 1, 3.1F, 2.4F, 40.0F},
    {"Lane", RoadClass::residential, 1, 2.8F, 1.6F, 30.0F},
});

std::string name_of(const StreetLabel& label, std::string_view title) {
  constexpr auto starts = std::to_array<std::string_view>(
      {"Ash",  "Bar",  "Birch", "Black", "Brook", "Cald", "Clay", "Dun",  "East",  "Elm",
       "Fair", "Fern", "Glen",  "Hart",  "Haw",   "High", "King", "Lang", "Marl",  "Mill",
       "Nor",  "Oak",  "Pen",   "Red",   "Rose",  "Salt", "Stan", "Sut",  "Thorn", "West"});
  constexpr auto ends = std::to_array<std::string_view>(
      {"bank", "bourne", "bury", "by",   "combe", "croft", "dale", "den",  "field", "ford", "gate",
       "ham",  "hurst",  "ley",  "mead", "moor",  "stead", "ton",  "well", "wick",  "wood"});
  return fmt::format("{}{} {}", starts[label.name % starts.size()],
                     ends[label.name / starts.size() % ends.size()], title);
}

}  // namespace

double half_width_of(StreetKind kind) {
  const StreetBuild& build = street_builds[std::to_underlying(kind)];
  return static_cast<float>(build.lanes) * build.lane_width + build.pavement_width;
}

std::vector<Road> roads_of(const StreetGraph& graph, const Landscape& landscape) {
  std::vector<Road> roads;
  const auto add = [&](const StreetLabel& label, const Polyline& points, bool bridge) {
    const StreetBuild& build = street_builds[std::to_underlying(label.kind)];
    roads.push_back({.id = roads.size() + 1,
                     .name = name_of(label, bridge ? "Bridge" : build.title),
                     .points = without_straight_points(points),
                     .road_class = build.road_class,
                     .structure = bridge ? Structure::bridge : Structure::ground,
                     .layer = bridge ? 1 : 0,
                     .lanes_forward = build.lanes,
                     .lanes_backward = build.lanes,
                     .lane_width = build.lane_width,
                     .pavement_width = build.pavement_width,
                     .speed_limit = build.speed / 3.6F});
  };
  const auto needs_deck = [&](const DVec2& point) {
    constexpr double abutment = 12.0;  // Metres back from the water.
    const double squareness = landscape.river_direction(point.y).y;
    const double half_width = landscape.river_half_width(point.y);
    return (landscape.from_river(point) + half_width) * squareness < half_width + abutment;
  };
  for (const auto& [label, points] : graph.stretches()) {
    if (!label.over_river) {
      add(label, points, false);
      continue;
    }
    const auto middle = points.begin() + std::ssize(points) / 2;
    const auto first = std::find_if(points.begin() + 2, middle - 1, needs_deck);
    const auto last =
        std::find_if(points.rbegin() + 2, std::make_reverse_iterator(middle + 1), needs_deck)
            .base();
    add(label, {points.begin(), first + 1}, false);
    add(label, {first, last}, true);
    add(label, {last - 1, points.end()}, false);
  }
  return roads;
}

}  // namespace sprawl::city
