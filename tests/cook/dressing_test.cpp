#include "cook/building_style.hpp"
#include "test_world.hpp"

namespace sprawl {
namespace {

std::vector<Vec3> corners_of(const Mesh& mesh, Surface surface) {
  std::vector<Vec3> corners;
  for (const Vertex& vertex : mesh.vertices) {
    if (vertex.material.surface == surface) {
      corners.push_back(vertex.position);
    }
  }
  return corners;
}

TEST(Dressing, APathFollowsTheGroundFacesUpAndEndsAtWater) {
  Map map = level_map({});
  map.elevation = [](const DVec2& at) { return static_cast<float>(9 + 2 * std::sin(at.x / 20)); };
  map.features.strips = {{1, StripUse::footpath, 2.0F, {{10, 20}, {60, 30}, {120, 30}}}};
  map.features.areas = {{2, "", LandUse::water, polygon_of({{90, 10}, {127, 60}}), 6.0F}};
  const TestWorld world(std::move(map));
  const Mesh mesh = world->look({0, 0})->flat;
  Box covered;
  for (std::size_t index = 0; index < mesh.indices.size(); index += 3) {
    const auto corner = [&](int number) { return mesh.vertices[mesh.indices[index + number]]; };
    if (corner(0).material.surface != Surface::water) {
      const Vec3 middle = (corner(0).position + corner(1).position + corner(2).position) / 3.0F;
      covered.add(middle);
      EXPECT_GT(corner(0).normal[1], 90);
      EXPECT_NEAR(middle.y - world.ground(from_above(middle)), 0.04, middle.x < 75 ? 0.04 : 0.3);
    }
  }
  EXPECT_LT(covered.min.x, 15.0F);
  EXPECT_NEAR(covered.max.x, 89.0F, 3.0F);
}

TEST(Dressing, AWallIsSolidAndLeavesAGapForARoad) {
  Map map = level_map({});
  map.features.roads = {{.id = 1, .points = {{60, 5}, {60, 120}}}};
  map.features.strips = {{2, StripUse::wall, 0.4F, {{10, 50}, {110, 50}}}};
  const TestWorld world(std::move(map));
  for (const double x : {11.3, 50.3, 70.3, 108.3}) {
    EXPECT_NEAR(world.top({x, 50.1}).height, 6.1, 0.15) << x;
  }
  for (const double x : {55.3, 60.3, 64.7}) {
    EXPECT_EQ(world.top({x, 50.1}).kind, Hit::road) << x;
  }
}

TEST(Dressing, ACarParkHasBaysWithinItsOutline) {
  Map map = level_map({});
  const Rect car_park{{20, 20}, {46.1, 36.6}};  // Two rows of ten bays, and their aisle.
  map.features.areas = {{1, "", LandUse::car_park, polygon_of(car_park)}};
  const TestWorld world(std::move(map));
  const std::vector<Vec3> paint = corners_of(world->look({0, 0})->flat, Surface::matte);
  EXPECT_EQ(paint.size(), 2 * 11 * 4U);
  for (const Vec3& corner : paint) {
    EXPECT_TRUE(car_park.grown(0.1).contains(from_above(corner)));
  }
}

TEST(Dressing, APavedShoreIsUprightAndAGrassyOneSlopes) {
  Map map = level_map({}, flat_land_height);
  map.features.areas = {{1, "", LandUse::water, polygon_of({{0, 500}, {1024, 1024}}), 0.0F},
                        {2, "", LandUse::square, polygon_of({{100, 400}, {300, 500}})}};
  const TestWorld world(std::move(map));
  EXPECT_NEAR(world.top({200.3, 499.7}).height, flat_land_height, 0.1);
  EXPECT_EQ(world.top({200.3, 500.3}).kind, Hit::water);
  EXPECT_LT(world.top({600.3, 499.7}).height, 0.5);
}

TEST(Dressing, AHouseOnAGentleSlopeHasALevelPlot) {
  Map map = level_map({});
  map.elevation = [](const DVec2& point) { return static_cast<float>(point.x * 0.1); };
  map.features.buildings = {block(1, {{50, 50}, {66, 60}}, 8, Roof::gabled)};
  const TestWorld world(std::move(map));
  EXPECT_NEAR(world.ground({50, 50}), 5.8, 0.05);
  EXPECT_NEAR(world.ground({66, 60}), 5.8, 0.05);
  EXPECT_NEAR(world.ground({76, 55}), 7.6, 0.05);
}

TEST(Dressing, UnmappedLandIsBareUnlessItIsOnEarth) {
  Map map = level_map({});
  map.elevation = [](const DVec2& point) { return static_cast<float>(point.x * 0.3); };
  EXPECT_EQ(TestWorld(map)->manifest().tiles[0].placements, 0U);
  map.info.on_earth = true;
  EXPECT_GT(TestWorld(map)->manifest().tiles[0].placements, 2000U);
}

TEST(Dressing, HomesFollowTheirCountrysTradition) {
  EXPECT_EQ(tradition_of({.on_earth = true, .origin_lonlat = {7.4, 43.7}}), Tradition::stucco);
  EXPECT_EQ(tradition_of({.on_earth = true, .origin_lonlat = {-3.0, 51.6}}), Tradition::brick);
  EXPECT_EQ(tradition_of({}), Tradition::mixed);
}

}  // namespace
}  // namespace sprawl
