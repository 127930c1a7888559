#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "generate/generate_map.hpp"
#include "map/polyline.hpp"

namespace sprawl {
namespace {

Map city(double kilometres, std::uint64_t seed) {
  Jobs jobs(2);
  return generate_map({.kilometres = kilometres, .seed = seed}, jobs).value();
}

bool is_wet(const Map& map, const DVec2& point) {
  return std::ranges::any_of(map.features.areas, [&](const Area& area) {
    return area.use == LandUse::water && contains(area.shape, point);
  });
}

float height_of(const Building& building) {
  return std::ranges::max(building.parts, {}, &BuildingPart::top).top;
}

TEST(City, HasACoastBridgesHillsTowersRichAndPoorHomesIndustryParksAndCarParks) {
  const Map map = city(3, 1);
  const auto& [roads, buildings, areas, strips, props] = map.features;
  EXPECT_TRUE(is_wet(map, {-1400, 1490}) && is_wet(map, {1400, 1490}));
  EXPECT_GE(std::ranges::count(roads, Structure::bridge, &Road::structure), 3);
  for (const LandUse use :
       {LandUse::park, LandUse::car_park, LandUse::industrial, LandUse::beach}) {
    EXPECT_TRUE(std::ranges::contains(areas, use, &Area::use));
  }
  int towers = 0;
  int hovels = 0;
  int villas_on_hills = 0;
  for (const Building& building : buildings) {
    const Polygon& shape = building.parts[0].shape;
    const bool house = building.use == BuildingUse::house;
    towers += int{height_of(building) > 70.0F};
    hovels += int{house && area(shape) < 75.0};
    villas_on_hills += int{house && area(shape) > 150.0 && map.elevation(shape.outer[0]) > 20.0F};
  }
  EXPECT_GT(towers, 15);
  EXPECT_GT(hovels, 200);
  EXPECT_GT(villas_on_hills, 30);
  EXPECT_GT(std::ranges::count(buildings, BuildingUse::industry, &Building::use), 15);
}

class AnyCity : public testing::TestWithParam<std::pair<double, std::uint64_t>> {
 protected:
  const Map map_ = city(GetParam().first, GetParam().second);
};

TEST_P(AnyCity, HasOneNetworkWithNoDeadEnds) {
  using End = std::pair<double, double>;
  std::multimap<End, End> links;
  for (const Road& road : map_.features.roads) {
    for (std::size_t index = 1; index < road.points.size(); ++index) {
      const End first{road.points[index - 1].x, road.points[index - 1].y};
      const End last{road.points[index].x, road.points[index].y};
      links.insert({{first, last}, {last, first}});
    }
  }
  ASSERT_FALSE(links.empty());
  std::set<End> reached;
  std::size_t ends = 0;
  for (std::vector<End> open{links.begin()->first}; !open.empty();) {
    const End here = open.back();
    open.pop_back();
    if (reached.insert(here).second) {
      EXPECT_GE(links.count(here), 2U);
      for (auto [link, end] = links.equal_range(here); link != end; ++link, ++ends) {
        open.push_back(link->second);
      }
    }
  }
  EXPECT_EQ(ends, links.size());
}

TEST_P(AnyCity, KeepsItsBuildingsOffRoadsAndOutOfWater) {
  Polygons paved;
  for (const Road& road : map_.features.roads) {
    if (road.structure != Structure::tunnel) {
      paved.append_range(widened(std::array{road.points}, road.half_width() + road.pavement_width));
    }
    EXPECT_TRUE(road.structure == Structure::bridge ||
                !is_wet(map_, road.points[road.points.size() / 2]));
  }
  ASSERT_FALSE(map_.features.buildings.empty());
  for (const Building& building : map_.features.buildings) {
    for (const DVec2& corner : building.parts[0].shape.outer) {
      const auto holds = [&](const Polygon& shape) { return contains(shape, corner); };
      ASSERT_FALSE(std::ranges::any_of(paved, holds) || is_wet(map_, corner))
          << corner.x << "," << corner.y;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, AnyCity,
                         testing::Values(std::pair(0.5, 1), std::pair(0.5, 2), std::pair(0.8, 3),
                                         std::pair(1.0, 4), std::pair(1.5, 5)));

TEST(City, AnotherSeedMovesTheRiver) {
  const auto first_bridge = [](const Map& map) {
    return std::ranges::find(map.features.roads, Structure::bridge, &Road::structure)->points[0];
  };
  EXPECT_EQ(first_bridge(city(1, 1)), first_bridge(city(1, 1)));
  EXPECT_NE(first_bridge(city(1, 1)), first_bridge(city(1, 2)));
}

TEST(City, TheDefaultIsEightySectorsAndTheLimitsAreKept) {
  Jobs jobs(1);
  const Map bare = generate_map({.empty = true}, jobs).value();
  EXPECT_EQ(bare.info.tiles.area().size(), DVec2(80 * sector_size));
  EXPECT_TRUE(bare.features.roads.empty() && bare.features.buildings.empty());
  EXPECT_TRUE(generate_map({.kilometres = 64, .empty = true}, jobs));
  for (const double kilometres : {0.0, -1.0, 64.1, std::nan("")}) {
    EXPECT_FALSE(generate_map({.kilometres = kilometres}, jobs));
  }
}

}  // namespace
}  // namespace sprawl
