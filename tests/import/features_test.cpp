#include <gtest/gtest.h>

#include "drawn_map.hpp"
#include "import/tags.hpp"

namespace sprawl {
namespace {

TEST(Tags, LengthsAndSpeedsAreReadInTheirUsualSpellings) {
  for (const auto& [text, metres] : std::map<std::string, double>{{"12", 12},
                                                                  {"12 m", 12},
                                                                  {"12m", 12},
                                                                  {"12,5", 12.5},
                                                                  {"12.5 Meters", 12.5},
                                                                  {"12;15", 12},
                                                                  {"12-15 m", 12},
                                                                  {"1250 cm", 12.5},
                                                                  {"40'", 12.192},
                                                                  {"40 ft", 12.192},
                                                                  {"40'6\"", 12.3444}}) {
    EXPECT_NEAR(osm::parse_length(text).value_or(0), metres, 1e-6) << text;
  }
  for (const char* text : {"", "tall", "nan", "inf", "1e308", "12 storeys"}) {
    EXPECT_FALSE(osm::parse_length(text)) << text;
  }
  EXPECT_NEAR(osm::parse_speed("30 mph").value(), 13.41, 0.01);
  EXPECT_NEAR(osm::parse_speed("DE:urban").value(), 13.89, 0.01);
  EXPECT_EQ(osm::parse_colour("#f80"), Colour::hex(0xFF8800));
}

TEST(ImportedBuildings, TakeTheirHeightsFromTagsOrElsePlausibleOnes) {
  DrawnMap drawn;
  drawn.way(square({0, 0}, 20), {{"building", "yes"}, {"height", "40'"}, {"name", "東京 Ж &amp;"}});
  drawn.way(square({50, 0}, 20), {{"building", "apartments"}, {"building:levels", "10"}});
  drawn.way(square({100, 0}, 10), {{"building", "house"}, {"height", "99999"}});
  drawn.way(square({150, 0}, 4), {{"building", "yes"}});
  drawn.way(square({200, 0}, 20), {{"building", "no"}});
  const std::vector<Building> buildings = drawn.imported().features.buildings;
  ASSERT_EQ(buildings.size(), 4U);
  EXPECT_EQ(buildings[0].name, "東京 Ж &");
  EXPECT_NEAR(buildings[0].parts[0].top, 12.19, 0.01);
  EXPECT_NEAR(area(buildings[0].parts[0].shape), 400, 1);
  EXPECT_EQ(buildings[1].parts[0].storeys, 10);
  EXPECT_NEAR(buildings[1].parts[0].top, 31, 3);
  EXPECT_NEAR(buildings[2].parts[0].top, 8, 3.5);
  EXPECT_NE(buildings[2].parts[0].roof, Roof::flat);
  EXPECT_EQ(buildings[3].use, BuildingUse::shed);
}

TEST(ImportedBuildings, AMultipolygonOfSeveralWaysKeepsItsCourtyard) {
  DrawnMap drawn;
  drawn.multipolygon({{drawn.way({{0, 0}, {60, 0}, {60, 60}}), "outer"},
                      {drawn.way({{0, 0}, {0, 60}, {60, 60}}), "outer"},
                      {drawn.way(square({15, 15}, 30)), "inner"}},
                     {{"building", "yes"}});
  const std::vector<Building> buildings = drawn.imported().features.buildings;
  ASSERT_EQ(buildings.size(), 1U);
  EXPECT_NEAR(area(buildings[0].parts.at(0).shape), 60 * 60 - 30 * 30, 5);
}

TEST(ImportedBuildings, PartsMakeOneBuildingInWhichNothingFloats) {
  DrawnMap drawn;
  drawn.way(square({0, 0}, 40), {{"building", "office"}, {"height", "100"}});
  drawn.way(square({10, 10}, 20),
            {{"building:part", "yes"}, {"min_height", "12"}, {"height", "100"}});
  const std::vector<Building> buildings = drawn.imported().features.buildings;
  ASSERT_EQ(buildings.size(), 1U);
  const std::vector<BuildingPart>& parts = buildings[0].parts;
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(std::tuple(parts[0].bottom, parts[0].top, parts[1].bottom, parts[1].top),
            std::tuple(12.0F, 100.0F, 0.0F, 12.0F));
}

TEST(ImportedRoads, HaveTheLanesDirectionsAndStructuresOfTheirTags) {
  DrawnMap drawn;
  drawn.way({{0, 0}, {100, 0}}, {{"highway", "primary"}, {"oneway", "-1"}, {"lanes", "3"}});
  drawn.way({{0, 50}, {100, 50}},
            {{"highway", "tertiary"}, {"lanes", "3"}, {"lanes:backward", "2"}, {"bridge", "yes"}});
  drawn.way({{0, 90}, {100, 90}}, {{"highway", "motorway"}, {"tunnel", "yes"}});
  drawn.way({{0, 120}, {100, 120}}, {{"highway", "footway"}});
  const std::vector<Road> roads = drawn.imported().features.roads;
  ASSERT_EQ(roads.size(), 3U);
  const auto facts = [](const Road& road) {
    return std::tuple(road.lanes_forward, road.lanes_backward, road.structure, road.layer);
  };
  EXPECT_EQ(facts(roads[0]), std::tuple(3, 0, Structure::ground, 0));
  EXPECT_NEAR(roads[0].points[1].x - roads[0].points[0].x, -100, 0.1);
  EXPECT_EQ(facts(roads[1]), std::tuple(1, 2, Structure::bridge, 1));
  EXPECT_NEAR(roads[1].points[1].y - roads[0].points[0].y, -50, 0.1);  // North is -Z.
  EXPECT_EQ(facts(roads[2]), std::tuple(2, 0, Structure::tunnel, -1));
}

TEST(ImportedRoads, ARingThatIsAlsoAGreenIsBothAndKeepsItsDirection) {
  for (const bool clockwise : {false, true}) {
    std::vector<DVec2> ring = square({0, 0}, 40);
    if (clockwise) {
      std::ranges::reverse(ring);
    }
    DrawnMap drawn;
    drawn.way(ring, {{"highway", "primary"}, {"junction", "roundabout"}, {"landuse", "grass"}});
    const Map map = drawn.imported();
    ASSERT_EQ(map.features.roads.size(), 1U);
    EXPECT_LT(glm::distance(map.features.roads[0].points[1], place_in(map, ring[1])), 0.1);
    EXPECT_EQ(use_at(map, {20, 20}), LandUse::grass);
  }
}

TEST(ImportedRoads, RoundaboutsOutweighTheCountryAndTheOptionOutweighsThem) {
  DrawnMap drawn;
  drawn.way({{0, -50}, {300, -50}}, {{"highway", "primary"}});
  EXPECT_EQ(drawn.imported().info.driving_side, DrivingSide::right);
  for (const double east : {0.0, 100.0, 200.0}) {
    std::vector<DVec2> clockwise = square({east, 0}, 30);
    std::ranges::reverse(clockwise);
    drawn.way(clockwise, {{"highway", "primary"}, {"junction", "roundabout"}});
  }
  EXPECT_EQ(drawn.imported().info.driving_side, DrivingSide::left);
  EXPECT_EQ(drawn.imported({.driving_side = DrivingSide::right}).info.driving_side,
            DrivingSide::right);
}

TEST(ImportedLand, HasTheSeaOnTheCoastlinesRightAndLakesAndRiversAboveIt) {
  DrawnMap drawn;
  drawn.way({{-300, 50}, {300, 50}}, {{"highway", "primary"}});
  drawn.way({{-900, 0}, {900, 0}}, {{"natural", "coastline"}});
  drawn.multipolygon(
      {{drawn.way(square({0, 100}, 90)), "outer"}, {drawn.way(square({30, 130}, 30)), "inner"}},
      {{"natural", "water"}});
  drawn.way({{-100, 400}, {-100, 0}}, {{"waterway", "river"}, {"width", "20"}});
  drawn.way({{-200, 400}, {-200, 0}}, {{"waterway", "river"}, {"tunnel", "culvert"}});
  const Map map = drawn.imported();
  ASSERT_EQ(use_at(map, {0, -200}), LandUse::water);
  EXPECT_EQ(area_at(map, {0, -200})->water_level, 0.0F);
  ASSERT_EQ(use_at(map, {10, 110}), LandUse::water);
  EXPECT_GT(area_at(map, {10, 110})->water_level, 0.0F);
  EXPECT_EQ(use_at(map, {-108, 200}), LandUse::water);
  for (const DVec2 dry : {DVec2(0, 20), DVec2(45, 145), DVec2(-112, 200), DVec2(-200, 200)}) {
    EXPECT_FALSE(use_at(map, dry)) << dry.x;
  }
}

TEST(ImportedLand, AnIsletWithoutTheMainCoastDrownsNoStreets) {
  DrawnMap drawn;
  for (const double north : {0.0, 50.0, 100.0, 150.0}) {
    drawn.way({{0, north}, {200, north}}, {{"highway", "residential"}});
  }
  drawn.way(square({300, 0}, 40), {{"natural", "coastline"}});
  EXPECT_FALSE(use_at(drawn.imported(), {100, 25}));
}

TEST(ImportedLand, ALakeWithOnlyItsNearShoreLiesAwayFromTheTown) {
  constexpr int absent_way = 999;
  for (const double town : {-100.0, 100.0}) {
    DrawnMap drawn;
    drawn.way({{-200, town}, {200, town}}, {{"highway", "primary"}});
    drawn.way(square({0, town / 2}, 10), {{"building", "house"}});
    drawn.multipolygon({{drawn.way({{-260, 0}, {0, 5}}), "outer"},
                        {drawn.way({{3000, 0}, {0, 5}}), "outer"},
                        {drawn.way(square({100, -2 * town}, 40)), "inner"},
                        {absent_way, "outer"}},
                       {{"natural", "water"}});
    const Map map = drawn.imported();
    EXPECT_EQ(use_at(map, {0, -town}), LandUse::water);
    EXPECT_EQ(use_at(map, {-450, -town}), LandUse::water);
    EXPECT_FALSE(use_at(map, {-50, town / 2}));
    EXPECT_FALSE(use_at(map, {120, 20 - 2 * town}));
  }
}

TEST(ImportedLand, AHarbourIsPavedAndItsPierIsDry) {
  DrawnMap drawn;
  drawn.way({{-300, 15}, {0, 15}, {300, 15}}, {{"highway", "service"}});
  drawn.way({{-900, 0}, {-100, 0}, {100, 0}, {900, 0}}, {{"natural", "coastline"}});
  drawn.way({{0, 0}, {0, -80}}, {{"man_made", "pier"}, {"width", "8"}});
  const Map map = drawn.imported();
  EXPECT_EQ(use_at(map, {3, -50}), LandUse::square);
  EXPECT_EQ(use_at(map, {5, -50}), LandUse::water);
  EXPECT_EQ(use_at(map, {50, 5}), LandUse::industrial);
}

TEST(ImportedLand, PathsAndRailwaysOnTheGroundBecomeStrips) {
  DrawnMap drawn;
  drawn.way({{0, 0}, {100, 0}}, {{"highway", "residential"}});
  drawn.way({{0, 5}, {100, 5}}, {{"highway", "footway"}, {"footway", "sidewalk"}});
  drawn.way({{0, 30}, {100, 30}}, {{"highway", "footway"}, {"width", "3"}});
  drawn.way({{0, 60}, {100, 60}}, {{"railway", "rail"}});
  drawn.way({{0, 90}, {100, 90}}, {{"railway", "rail"}, {"tunnel", "yes"}});
  const std::vector<Strip> strips = drawn.imported().features.strips;
  ASSERT_EQ(strips.size(), 2U);
  EXPECT_EQ(std::tuple(strips[0].use, strips[0].width, strips[1].use),
            std::tuple(StripUse::footpath, 3.0F, StripUse::railway));
}

TEST(ImportedLand, HasParksWoodsAndSingleTrees) {
  DrawnMap drawn;
  drawn.way({{0, -20}, {300, -20}}, {{"highway", "residential"}});
  drawn.way(square({0, 0}, 100), {{"leisure", "park"}});
  drawn.way(square({50, 50}, 100), {{"landuse", "forest"}});
  drawn.node({200, 30}, {{"natural", "tree"}});
  const Map map = drawn.imported();
  EXPECT_EQ(use_at(map, {20, 20}), LandUse::park);
  EXPECT_EQ(use_at(map, {70, 70}), LandUse::wood);
  ASSERT_EQ(map.features.props.size(), 1U);
  EXPECT_LT(glm::distance(map.features.props[0].position, place_in(map, {200, 30})), 0.1);
}

TEST(ImportedExtent, LeavesOutStraysUnlessBoundsAskForThem) {
  DrawnMap drawn;
  for (int house = 0; house < 20; ++house) {
    drawn.way(square({30.0 * house, 0}, 10), {{"building", "house"}});
  }
  drawn.way(square({90'000, 0}, 10), {{"building", "house"}});
  drawn.way({{0, -30}, {-150'000, 0}}, {{"route", "ferry"}});
  drawn.way({{0, -30}, {500, -30}, {900'000, -700'000}}, {{"highway", "primary"}});
  const Map town = drawn.imported();
  EXPECT_EQ(town.info.tiles.count(), 1);
  EXPECT_EQ(town.features.buildings.size(), 20U);
  EXPECT_EQ(skipped(town, "building outside the world"), 1U);

  const Rect box{DrawnMap::lonlat({40'000, -25'000}), DrawnMap::lonlat({95'000, 25'000})};
  const Map country = drawn.imported({.bounds = box});
  EXPECT_EQ(country.features.buildings.size(), 1U);
  EXPECT_EQ(skipped(country, "building outside the world"), 20U);
  EXPECT_NEAR(country.info.tiles.area().size().x, 56'000, 1000);
}

}  // namespace
}  // namespace sprawl
