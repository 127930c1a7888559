#include "generate/generate_map.hpp"

#include <algorithm>
#include <cmath>

#include "core/progress.hpp"
#include "generate/blocks.hpp"
#include "generate/hill_tunnels.hpp"
#include "generate/main_roads.hpp"
#include "generate/outskirts.hpp"
#include "generate/side_streets.hpp"
#include "generate/street_roads.hpp"

namespace sprawl {
namespace {

constexpr double smallest_kilometres = 0.5;
constexpr double largest_kilometres = largest_world_tiles;

template <class Feature>
void move_onto(std::vector<Feature>& all, std::vector<Feature>& some) {
  std::ranges::move(std::exchange(some, {}), std::back_inserter(all));
}

Features city_on(const city::Landscape& landscape, const Rect& world, Random& random, Jobs& jobs) {
  const Polygons banks = city::banks_of(landscape, random);
  city::StreetGraph graph = city::lay_main_roads(landscape, banks, random);
  const city::Districts districts(graph.faces(), landscape, random);
  city::lay_side_streets(graph, districts, landscape);

  const std::vector<city::Face> blocks = graph.faces();
  std::vector<city::Site> sites(blocks.size() + 1);
  for (city::Site& site : sites) {
    site.random = Random(random.next());
  }
  Progress progress("Building blocks", sites.size());
  jobs.for_each(sites.size(), [&](std::size_t index) {
    if (index == 0) {
      city::build_outskirts(landscape, banks, world, sites[0]);
    } else {
      const city::Face& block = blocks[index - 1];
      city::build_block(block, districts.around(block), landscape, sites[index]);
    }
    progress.advance();
  });

  Features features{.roads = city::roads_of(graph, landscape)};
  for (city::Site& site : sites) {
    move_onto(features.buildings, site.features.buildings);
    move_onto(features.strips, site.features.strips);
    move_onto(features.props, site.features.props);
    for (Area& area : site.features.areas) {
      for (Polygon& shape : intersection(area.shape, polygon_of(world))) {
        features.areas.push_back(
            {area.id, area.name, area.use, std::move(shape), area.water_level});
      }
    }
  }
  city::add_hill_tunnels(features, landscape);
  return features;
}

}  // namespace

Result<Map> generate_map(const GenerateSettings& settings, Jobs& jobs) {
  if (!(settings.kilometres >= smallest_kilometres && settings.kilometres <= largest_kilometres)) {
    return fail("--km {}: a city's side must be from {} km to the limit of {} km",
                settings.kilometres, smallest_kilometres, largest_kilometres);
  }
  const double side = std::round(settings.kilometres * 1000.0);
  const auto half_tiles = static_cast<int>(std::ceil(side / 2.0 / tile_size));
  Map map{.info = {.name = settings.empty ? "Bare land" : fmt::format("City {}", settings.seed),
                   .tiles = {{-half_tiles, -half_tiles}, {half_tiles - 1, half_tiles - 1}}},
          .elevation = [](const DVec2&) { return flat_land_height; }};
  if (!settings.empty) {
    Random random(settings.seed);
    const city::Landscape landscape(side, random.next());
    map.features = city_on(landscape, map.info.tiles.area(), random, jobs);
    map.elevation = [landscape](const DVec2& point) { return landscape.height(point); };
  }
  return map;
}

}  // namespace sprawl
