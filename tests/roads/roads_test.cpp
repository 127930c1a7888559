#include <gtest/gtest.h>

#include <algorithm>

#include "support/built_roads.hpp"
#include "world/routes.hpp"

namespace sprawl {
namespace {

std::vector<Road> crossroads() {
  return {street(1, {{100, 200}, {200, 200}, {300, 200}}),
          street(2, {{200, 100}, {200, 200}, {200, 300}})};
}

/// Five streets each way, 150 m apart, round the origin where four tiles meet.
std::vector<Road> grid_of_streets() {
  std::vector<Road> roads;
  for (int line = -2; line <= 2; ++line) {
    roads.push_back(street(10 + line, {}));
    roads.push_back(street(20 + line, {}));
    for (int step = -2; step <= 2; ++step) {
      roads[roads.size() - 2].points.emplace_back(150 * step + 3, 150 * line + 3);
      roads[roads.size() - 1].points.emplace_back(150 * line + 3, 150 * step + 3);
    }
  }
  return roads;
}

float hills(const DVec2& place) {
  return static_cast<float>(100 + 30 * std::sin(place.x / 70) * std::cos(place.y / 90));
}

LanePlace heading(BuiltRoads& built, DVec2 place, Vec3 direction) {
  return built.graph.nearest(at_height(place, 2.0), direction, 20).value();
}

/// The heights of all road faces that face up over a place, from the collision meshes.
std::vector<double> road_heights(TileGeometry& geometry, const DVec2& place) {
  std::vector<double> heights;
  for (const SectorGeometry& sector : geometry.sectors()) {
    const Vec2 local(place - sector.sector.corner());
    for (const CollisionMesh& mesh : sector.solids.meshes) {
      for (std::size_t index = 0; glm::length(local) < 300 && index < mesh.indices.size();
           index += 3) {
        Vec3 weights{};
        Vec3 corner_heights{};
        for (int corner = 0; corner < 3; ++corner) {
          const auto vertex = [&](int step) {
            return mesh.vertices[mesh.indices[index + (corner + step) % 3]];
          };
          weights[corner] = -cross(from_above(vertex(1)) - local, from_above(vertex(2)) - local);
          corner_heights[corner] = vertex(0).y;
        }
        if (const float sum = weights.x + weights.y + weights.z;
            sum > 1e-3F && glm::all(glm::greaterThan(weights, Vec3(-1e-3F)))) {
          heights.push_back(glm::dot(weights, corner_heights) / sum);
        }
      }
    }
  }
  return heights;
}

TEST(Junctions, ACrossroadsHasTwelveTurnsAndFourCrossings) {
  BuiltRoads built(crossroads());
  EXPECT_EQ(built.lanes(LaneKind::road).size(), 8U);
  EXPECT_EQ(built.lanes(LaneKind::junction).size(), 12U);
  EXPECT_EQ(built.lanes(LaneKind::crossing).size(), 4U);
  EXPECT_EQ(built.lanes(LaneKind::pavement).size(), 12U);  // Eight sides and four corners.
  EXPECT_EQ(built.summary().junctions, 1U);
  for (const LaneView& crossing : built.lanes(LaneKind::crossing)) {
    EXPECT_EQ(crossing.next().size(), 4U);       // A side and a corner at each end.
    EXPECT_EQ(crossing.conflicts().size(), 6U);  // Three turns in, and three out.
  }
}

TEST(Junctions, ConflictsAreMutualAndSpareOncomingTraffic) {
  BuiltRoads built(crossroads());
  const auto straight_on = [&](DVec2 from, DVec2 to) {
    const Vec3 direction(glm::normalize(at_height(to - from, 0.0)));
    const Route route = find_route(built.graph, heading(built, from, direction).lane,
                                   heading(built, to, direction).lane);
    return built.graph.lane(route.at(1)).value();
  };
  const LaneView east = straight_on({150, 200}, {250, 200});
  EXPECT_TRUE(std::ranges::contains(east.conflicts(), straight_on({200, 150}, {200, 250}).id()));
  EXPECT_FALSE(std::ranges::contains(east.conflicts(), straight_on({250, 200}, {150, 200}).id()));
  for (const LaneView& lane : built.lanes(LaneKind::junction)) {
    for (const LaneId other : lane.conflicts()) {
      EXPECT_TRUE(std::ranges::contains(built.graph.lane(other)->conflicts(), lane.id()));
    }
  }
}

TEST(Junctions, NodesCloseTogetherBecomeOne) {
  BuiltRoads built({street(1, {{100, 200}, {200, 200}, {208, 200}, {300, 200}}),
                    street(2, {{200, 100}, {200, 200}}), street(3, {{208, 200}, {208, 300}})});
  EXPECT_EQ(built.summary().junctions, 1U);
  EXPECT_EQ(built.lanes(LaneKind::junction).size(), 12U);
}

TEST(Lanes, KeepToTheDrivingSide) {
  BuiltRoads right(crossroads());
  BuiltRoads left(crossroads(), flat_land, DrivingSide::left);
  EXPECT_NEAR(heading(right, {150, 200}, {1, 0, 0}).position.z, 201.5, 0.01);  // Right is south.
  EXPECT_NEAR(heading(left, {150, 200}, {1, 0, 0}).position.z, 198.5, 0.01);
}

TEST(Lanes, JoinEndToEndAcrossTiles) {
  BuiltRoads built(grid_of_streets(), hills);
  for (const LaneKind kind : {LaneKind::road, LaneKind::junction}) {
    for (const LaneView& lane : built.lanes(kind)) {
      ASSERT_FALSE(lane.next().empty());
      for (const LaneId next : lane.next()) {
        EXPECT_LT(
            glm::distance(lane.position_at(lane->length), built.graph.lane(next).value().point(0)),
            0.01);
      }
    }
  }
}

TEST(Lanes, OfALongRoadDrawnByHandLeadOnFarOutsideItsTile) {
  std::vector<Road> roads{street(1, {{640, 200}, {1400, 200}}),
                          street(2, {{1400, 200}, {1400, 300}})};
  for (Road& road : roads) {
    road.heights = {2, 2};
  }
  const LaneTile tile = RoadWorks(roads, DrivingSide::right, {}).lanes();
  const auto leads_on = [](const Lane& lane) { return lane.for_vehicles() && lane.next.count > 0; };
  EXPECT_EQ(std::ranges::count_if(tile.lanes, leads_on), 1);
}

TEST(Profile, HillsAreCutAndFilledToADrivableGrade) {
  BuiltRoads built(grid_of_streets(), hills);  // The land's slope reaches 43%.
  const HeightGrid ground = built.ground();
  TileGeometry geometry({});
  built.works().add_geometry(ground, geometry);
  int checked = 0;
  for (const LaneView& lane : built.graph.lanes_in({})) {
    for (int metres = 1; lane->for_vehicles() && metres < static_cast<int>(lane->length);
         metres += 7) {
      const DVec3 point = lane.position_at(static_cast<float>(metres));
      if (Tile{}.area().grown(-20).contains(from_above(point))) {
        ++checked;
        EXPECT_LT(std::abs(lane.direction_at(static_cast<float>(metres)).y), 0.2F);
        EXPECT_LT(ground.height_at(from_above(point)), point.y - 0.03);
        const std::vector<double> heights = road_heights(geometry, from_above(point));
        ASSERT_FALSE(heights.empty());
        EXPECT_NEAR(std::ranges::max(heights), point.y, 0.04);
      }
    }
  }
  EXPECT_GT(checked, 200);
}

TEST(Profile, NeighbouringTilesShapeTheirSharedEdgeAlike) {
  const BuiltRoads built(grid_of_streets(), hills);
  const HeightGrid east = built.ground({0, 0});
  const HeightGrid west = built.ground({-1, 0});
  for (int row = 0; row < east.side; ++row) {
    ASSERT_EQ(east.at({0, row}), west.at({west.side - 1, row}));
  }
}

TEST(Bridges, ClearWhatTheyCrossAndMakeNoJunction) {
  Road bridge = street(2, {{400, 380}, {400, 420}});
  bridge.structure = Structure::bridge;
  bridge.layer = 1;
  BuiltRoads built({street(1, {{200, 400}, {600, 400}}), bridge,
                    street(3, {{400, 200}, {400, 380}}), street(4, {{400, 420}, {400, 600}})});
  EXPECT_EQ(built.summary().junctions, 0U);
  EXPECT_EQ(built.summary().bridges, 1U);
  TileGeometry geometry({});
  built.works().add_geometry(built.ground(), geometry);
  const auto [below, above] = std::ranges::minmax(road_heights(geometry, {400.3, 400.2}));
  EXPECT_NEAR(below, 2.0, 0.3);
  EXPECT_GT(above - below, 5.4);
  EXPECT_NEAR(heading(built, {400, 210}, {0, 0, 1}).position.y, 2.0, 0.1);  // The ramp has ended.
}

TEST(Pavements, GiveWayToARoadAlongside) {
  const BuiltRoads built(
      {street(1, {{100, 100}, {280, 100}}), street(2, {{100, 106.5}, {280, 106.5}})});
  const auto paved_at = [&](double z) {
    return std::ranges::any_of(built.works().patches({{190, z}, {190, z}}),
                               [](const RoadPatch& patch) { return !patch.carriageway; });
  };
  EXPECT_TRUE(paved_at(96));
  EXPECT_FALSE(paved_at(104.5));
  EXPECT_TRUE(paved_at(110.5));
}

TEST(Routes, TakeTheShortestWayAndObeyOneWays) {
  const auto metres_east = [](std::vector<Road> roads) {
    BuiltRoads built(std::move(roads));
    float metres = 0;
    for (const LaneId id : find_route(built.graph, heading(built, {-297, 80}, {0, 0, -1}).lane,
                                      heading(built, {303, -80}, {0, 0, -1}).lane)) {
      metres += built.graph.lane(id).value()->length;
    }
    return metres;
  };
  std::vector<Road> roads = grid_of_streets();
  EXPECT_NEAR(metres_east(roads), 150 + 600 + 150, 30);
  Road& middle = *std::ranges::find(roads, 10, &Road::id);
  middle.lanes_backward = 0;
  std::ranges::reverse(middle.points);
  EXPECT_GT(metres_east(roads), 150 + 600 + 150 + 200);
}

TEST(Routes, ATourNeverEntersADeadEnd) {
  std::vector<Road> roads = grid_of_streets();
  roads.push_back(street(99, {{303, 3}, {1000, 3}}));
  BuiltRoads built(roads);
  Random random(7);
  LaneId at = heading(built, {80, 3}, {1, 0, 0}).lane;
  for (int leg = 0; leg < 30; ++leg) {
    const Route route = tour_leg(built.graph, at, random);
    ASSERT_GT(route.size(), 4U);
    ASSERT_EQ(route.front(), at);
    for (std::size_t index = 1; index < route.size(); ++index) {
      ASSERT_TRUE(std::ranges::contains(built.graph.lane(route[index - 1])->next(), route[index]));
      ASSERT_LT(built.graph.lane(route[index])->point(0).x, 320);
    }
    at = route.back();
  }
}

TEST(Roads, DegenerateOnesAreDroppedAndLoopsAreKept) {
  BuiltRoads built({street(1, {{50, 50}, {50, 50}}), street(2, {{60, 60}}),
                    street(3, {{100, 100}, {140, 100}, {140, 140}, {100, 140}, {100, 100}}),
                    street(4, {{300, 300}, {400, 300}}), street(5, {{400, 300}, {300, 300}})});
  EXPECT_EQ(built.map.features.roads.size(), 3U);  // Two halves of the loop, and one of the twins.
  const LaneId start = heading(built, {120, 100}, {1, 0, 0}).lane;
  EXPECT_FALSE(find_route(built.graph, built.graph.lane(start)->next()[0], start).empty());
}

}  // namespace
}  // namespace sprawl
