#include "test_world.hpp"

namespace sprawl {
namespace {

constexpr TileRange around_origin{{-1, -1}, {0, 0}};

/// Hills, with a road, a river, a lake, a wood and houses that all straddle the edges of tiles.
Map countryside() {
  Map map = level_map(around_origin);
  map.elevation = [](const DVec2& point) {
    return static_cast<float>(40.0 + 15.0 * std::sin(point.x / 170) * std::cos(point.y / 130));
  };
  map.features.roads = {{.id = 1, .points = {{-400, -310}, {5, -20}, {400, 330}}},
                        {.id = 2, .points = {{5, -20}, {-200, 150}}}};
  map.features.areas = {
      {3, "", LandUse::water, {{{-600, 500}, {600, 610}, {600, 640}, {-600, 535}}}},
      {4, "", LandUse::water, {{{500, -60}, {620, -33}, {590, 71}, {480, 45}}}, 41.0F},
      {5, "", LandUse::wood, polygon_of({{-300, -300}, {700, 100}})}};
  map.features.buildings = {block(6, {{-6, 200}, {7, 210}}, 8, Roof::hipped),
                            block(7, {{100, -100}, {150, -60}}, 15)};
  return map;
}

TEST(Ground, NeighbouringPatchesShareTheirEdgesAtEveryLevel) {
  const TestWorld world(countryside());
  for (int level = 0; level <= top_terrain_level; ++level) {
    int differing = 0;
    for (int along = -8; along < 8; along += 1 << level) {
      const TerrainPatch west = world->terrain({{-1, along}, level}).value();
      const TerrainPatch east = world->terrain({{0, along}, level}).value();
      const TerrainPatch north = world->terrain({{along, -1}, level}).value();
      const TerrainPatch south = world->terrain({{along, 0}, level}).value();
      const auto compare = [&](const auto& first, int in_first, const auto& second, int in_second) {
        const auto slope = [](const TerrainPatch& patch, int index) {
          return patch.slope_at({index % patch_samples, index / patch_samples});
        };
        differing += first.heights[in_first] != second.heights[in_second] ||
                     slope(first, in_first) != slope(second, in_second) ||
                     first.cover[in_first] != second.cover[in_second];
      };
      for (int sample = 0; sample < patch_samples; ++sample) {
        compare(west, sample * patch_samples + patch_cells, east, sample * patch_samples);
        compare(north, patch_cells * patch_samples + sample, south, sample);
      }
    }
    EXPECT_EQ(differing, 0) << "level " << level;
  }
}

TEST(Ground, FollowsTheElevationAndStaysBelowRoadsAtEveryLevel) {
  const TestWorld world(countryside());
  EXPECT_NEAR(world.ground({-801, 803}), countryside().elevation({-801, 803}), 0.1);
  for (int step = 1; step < 12; ++step) {
    const DVec2 point = glm::mix(DVec2(5, -20), DVec2(400, 330), step / 12.0);
    const Crossing road = world.top(point);
    EXPECT_EQ(road.kind, Hit::road);
    for (int level = 0; level <= top_terrain_level; ++level) {
      EXPECT_LT(world.ground(point, level), road.height);
    }
  }
}

TEST(Ground, IsCoveredByLandUseYardsAndFarRoads) {
  Map map = level_map({});
  map.features.areas = {{1, "", LandUse::car_park, polygon_of({{150, 150}, {170, 170}})},
                        {2, "", LandUse::park, polygon_of({{100, 100}, {200, 200}})},
                        {3, "", LandUse::hole, polygon_of({{300, 100}, {320, 120}})}};
  map.features.buildings = {block(4, {{500, 500}, {510, 508}}, 7, Roof::gabled)};
  for (int index = 0; index < 25; ++index) {
    const DVec2 corner = DVec2(700, 100) + 40.0 * DVec2(index % 5, index / 5);
    map.features.buildings.push_back(block(10 + index, {corner, corner + 30.0}, 15));
  }
  map.features.roads = {{.id = 5, .points = {{100, 806}, {800, 806}}}};
  const TestWorld world(std::move(map));
  EXPECT_EQ(world.cover({120, 120}), Cover::lawn);
  EXPECT_EQ(world.cover({160, 160}), Cover::asphalt);
  EXPECT_EQ(world.cover({310, 110}), Cover::hole);
  EXPECT_EQ(world.cover({514, 504}), Cover::yard);
  EXPECT_EQ(world.cover({540, 504}), Cover::meadow);
  EXPECT_EQ(world.cover({814, 194}), Cover::paved);
  EXPECT_EQ(world.cover({400, 806}, top_terrain_level), Cover::asphalt);  // 6 m off the sample.
}

TEST(Water, LiesAtItsLevelAndMeetsItsBanks) {
  const TestWorld world(countryside());
  // The lake's level is above the land at one end, and below it at the other.
  for (int step = 0; step < 130; ++step) {
    const DVec2 point(550.3, -64.9 + step);
    const Crossing top = world.top(point);
    if (point.y > -47 && point.y < 60) {
      EXPECT_EQ(top.kind, Hit::water) << point.y;
      EXPECT_NEAR(top.height, 41.0, 1e-3);
    } else if (point.y > -54 && point.y < 66) {
      EXPECT_GT(top.height, 40.99) << point.y;  // No dry ditch beside the water.
    }
  }
  for (const double x : {-500.5, -0.5, 0.5, 333.0}) {
    const DVec2 midstream(x, 571.0 + x * 0.09);
    EXPECT_EQ(world.top(midstream).kind, Hit::water);
    EXPECT_NEAR(world.top(midstream).height, countryside().elevation(midstream) - 1.5, 0.3);
  }
}

TEST(Water, TheSeaHasNoBankAtTheEdgeOfATileOrOfTheWorld) {
  Map map = level_map({{0, 0}, {1, 0}}, 1.5F);
  map.features.areas = {{1, "", LandUse::water, polygon_of({{500, 0}, {2048, 1024}}), 0.0F}};
  const TestWorld world(std::move(map));
  for (const DVec2 point : Ring{{1023.9, 300.2}, {1024.1, 300.2}, {2047.9, 1023.8}, {900.1, 0.1}}) {
    EXPECT_EQ(world.top(point).kind, Hit::water);
    EXPECT_LT(world.ground(point), -3.0F);
  }
  EXPECT_EQ(world.top({490, 300}).kind, Hit::terrain);
  EXPECT_FALSE(world->skyline({1, 0})->indices.empty());
}

TEST(Placements, StandOnTheGroundAndKeepOutOfRoadsBuildingsAndWater) {
  Map map = countryside();
  map.features.props = {{20, "tree", {120, -80}},
                        {21, "tree", {550, -10}},
                        {22, "tree", {202.5, 155}},
                        {23, "tree", {300, 20}}};
  const TestWorld world(std::move(map));
  int lamps = 0;
  int trees = 0;
  std::vector<StableId> props;
  for (const Sector sector : {Sector{0, -1}, {4, -1}, {1, 1}, {2, 0}}) {
    const SectorSolids solids = world->solids(sector).value();
    for (const Placement& placed : solids.placements) {
      const Crossing below = world.top(sector.corner() + DVec2(from_above(placed.position)));
      EXPECT_TRUE(below.kind == Hit::terrain || below.kind == Hit::road);
      EXPECT_NEAR(placed.position.y, below.height, 0.3);
      ++(placed.prefab == hash_text("street_lamp") ? lamps : trees);
      if (placed.id < 100) {
        props.push_back(placed.id);
      }
    }
  }
  EXPECT_EQ(props, std::vector<StableId>{23});
  EXPECT_GT(lamps, 4);
  EXPECT_GT(trees, 150);
}

}  // namespace
}  // namespace sprawl
