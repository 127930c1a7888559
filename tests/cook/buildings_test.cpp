#include "test_world.hpp"

namespace sprawl {
namespace {

TEST(Buildings, HaveTheirHeightsRoofsAndOpenCourtyards) {
  Map map = level_map({});
  map.features.buildings = {block(1, {{100, 100}, {140, 130}}, 20),
                            block(2, {{200, 100}, {214, 108}}, 9, Roof::gabled),
                            block(3, {{300, 100}, {314, 108}}, 9, Roof::hipped)};
  map.features.buildings[0].parts[0].shape.holes = {polygon_of({{110, 110}, {130, 120}}).outer};
  const TestWorld world(std::move(map));
  EXPECT_EQ(world->manifest().tiles[0].buildings, 3U);
  EXPECT_EQ(world.top({105, 104}).kind, Hit::building);
  EXPECT_NEAR(world.top({105, 104}).height, 25.0, 1.0);
  EXPECT_EQ(world.top({120, 115}).kind, Hit::terrain);
  EXPECT_NEAR(world.top({200.2, 104.01}).height, 14.0, 0.5);  // The ridge reaches the gable.
  EXPECT_LT(world.top({207, 100.2}).height, 12.0);
  EXPECT_NEAR(world.top({307, 104.01}).height, 14.0, 0.5);
  EXPECT_LT(world.top({300.2, 104.01}).height, 12.0);
}

TEST(Buildings, ARidgeIsClosedThoughItsWallsAreNotQuiteParallel) {
  Map map = level_map({});
  map.features.buildings = {block(1, {}, 8, Roof::gabled)};
  map.features.buildings[0].parts[0].shape.outer = {
      {83, 31.95}, {74.71, 27.71}, {78.6, 20.18}, {86.88, 24.42}};
  const TestWorld world(std::move(map));
  const SectorSolids solids = world->solids({0, 0}).value();
  EXPECT_EQ(std::ranges::count_if(solids.meshes.at(0).vertices,
                                  [](const Vec3& vertex) { return vertex.y > 12.5F; }),
            2);
}

TEST(Buildings, HaveWholeBaysAndShopfrontsOnlyOnTheStreet) {
  Map map = level_map({});
  map.features.buildings = {block(1, {{40, 40}, {63.7, 57.1}}, 14)};
  map.features.buildings[0].use = BuildingUse::shops;
  map.features.roads = {{.id = 2, .points = {{5, 63}, {120, 63}}}};
  const TestWorld world(std::move(map));
  const Mesh mesh = world->look({0, 0})->raised;
  int corners = 0;
  for (const Vertex& vertex : mesh.vertices) {
    if (vertex.material.surface == Surface::facade) {
      ++corners;
      EXPECT_NEAR(vertex.uv.x, std::round(vertex.uv.x), 1e-4F);
      EXPECT_TRUE(vertex.uv.y < 0.0F || std::abs(vertex.uv.y - 4.0F) < 1e-4F);
      EXPECT_EQ(GroundFloor{vertex.material.detail[1]} == GroundFloor::shopfronts,
                vertex.normal[2] == 127);
    }
  }
  EXPECT_EQ(corners, 16);
}

TEST(Buildings, NeitherFloatNorSinkOnASlope) {
  Map map = level_map({});
  map.elevation = [](const DVec2& point) { return static_cast<float>(point.x * 0.4); };
  map.features.buildings = {block(1, {{50, 50}, {75, 62}}, 7)};
  const TestWorld world(std::move(map));
  const Box bounds = world->solids({0, 0})->buildings.at(0).bounds;
  EXPECT_LT(bounds.min.y, 50 * 0.4);
  EXPECT_NEAR(bounds.max.y, 75 * 0.4 + 7, 1.5);
}

TEST(Buildings, LeaveEveryCarriagewayClear) {
  Map map = level_map({});
  map.features.roads = {{.id = 1, .points = {{20, 200}, {700, 200}}}};
  map.features.buildings = {
      block(2, {{100, 180}, {120, 220}}, 20), block(3, {{200, 180}, {220, 220}}, 5),
      block(4, {{300, 202}, {320, 220}}, 20), block(5, {{400, 190}, {420, 210}}, 3.5F),
      block(6, {{500, 199}, {503, 201}}, 3.5F)};
  map.features.buildings[3].use = BuildingUse::canopy;
  const TestWorld world(std::move(map));
  for (const double x : {110.3, 210.3, 310.3, 410.3, 501.3}) {
    for (const double z : {197.1, 200.2, 202.9}) {
      const std::vector<Crossing> column = world.column({x, z});
      const auto road = std::ranges::find(column, Hit::road, &Crossing::kind);
      ASSERT_NE(road, column.end());
      const bool bridged = x == 110.3 || x == 410.3;
      ASSERT_EQ(road != column.begin(), bridged) << x;
      EXPECT_TRUE(!bridged || std::prev(road)->height - road->height >= 4.5) << x;
    }
  }
  EXPECT_EQ(world.top({210.3, 210}).kind, Hit::building);
  EXPECT_EQ(world->manifest().tiles[0].buildings, 4U);  // Nothing is left of the last.
}

TEST(Buildings, AHugeOneIsCutBetweenSectorsAndTilesWithOneRoof) {
  Map map = level_map({{0, 0}, {1, 0}});
  map.elevation = [](const DVec2& point) { return static_cast<float>(point.x * 0.01); };
  map.features.buildings = {block(1, {{700, 100}, {1300, 300}}, 12)};
  const TestWorld world(std::move(map));
  EXPECT_EQ(world.top({701, 150}).kind, Hit::building);
  EXPECT_NEAR(world.top({701, 150}).height, world.top({1299, 150}).height, 1e-3);
  EXPECT_EQ(world->manifest().tiles[0].buildings + world->manifest().tiles[1].buildings, 1U);
  for (int x = 5; x <= 10; ++x) {
    const SectorSolids solids = world->solids({x, 1}).value();
    ASSERT_EQ(solids.buildings.size(), 1U);
    for (const Vec3& vertex : solids.meshes.at(0).vertices) {
      EXPECT_LE(std::abs(vertex.x - sector_size / 2.0F), sector_size / 2.0F + sector_overhang);
    }
  }
}

TEST(Buildings, TheSkylineKeepsTheTowerWithinItsBudget) {
  Map map = level_map({});
  for (int index = 0; index < 2500; ++index) {
    const DVec2 corner = 5.0 + 20.0 * DVec2(index % 50, index / 50);
    map.features.buildings.push_back(
        block(1 + index, {corner, corner + 12.0}, index == 2000 ? 80 : 8));
  }
  const TestWorld world(std::move(map));
  const Mesh skyline = world->skyline({}).value();
  EXPECT_LT(skyline.levels.front().index_count / 3, 4000U);
  EXPECT_LT(skyline.levels.back().index_count / 3, 1000U);
  for (const MeshLevel& level : skyline.levels) {
    float highest = 0.0F;
    for (const auto index :
         std::span(skyline.indices).subspan(level.first_index, level.index_count)) {
      highest = std::max(highest, skyline.vertices[index].position.y);
    }
    EXPECT_NEAR(highest, 85.0F, 1.0F);
  }
}

}  // namespace
}  // namespace sprawl
