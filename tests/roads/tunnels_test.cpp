#include <gtest/gtest.h>

#include <algorithm>

#include "roads/tubes.hpp"
#include "support/built_roads.hpp"
#include "world/routes.hpp"

namespace sprawl {
namespace {

Road tunnel(StableId id, std::vector<DVec2> points) {
  Road road = street(id, std::move(points));
  road.structure = Structure::tunnel;
  road.layer = -1;
  return road;
}

/// Along Z = 100, with portals at X = 300 and 700.
std::vector<Road> through_road() {
  return {street(1, {{100, 100}, {300, 100}}), tunnel(2, {{300, 100}, {700, 100}}),
          street(3, {{700, 100}, {900, 100}})};
}

/// 60 m high at X = 500, and gone at the portals.
float ridge(const DVec2& place) {
  return static_cast<float>(20.0 + std::max(0.0, 60.0 - 0.3 * std::abs(place.x - 500.0)));
}

LanePlace eastbound(BuiltRoads& built, double x) {
  return built.graph.nearest(DVec3(x, built.map.elevation({100, 100}), 100), {1, 0, 0}, 30).value();
}

bool leads_through(BuiltRoads& built) {
  return !find_route(built.graph, eastbound(built, 150).lane, eastbound(built, 850).lane).empty();
}

TEST(Tunnels, RunLevelUnderAHillAndCarryRoutes) {
  BuiltRoads built(through_road(), ridge);
  EXPECT_EQ(built.summary().closed_tunnels, 0U);
  EXPECT_TRUE(leads_through(built));
  EXPECT_NEAR(eastbound(built, 500).position.y, 20.0, 3.0);
  EXPECT_NEAR(built.ground().height_at({500, 100}), 80.0, 0.1);
}

TEST(Tunnels, HaveAPortalAtEachEndAndKnowHowFarInTheyAre) {
  const BuiltRoads built(through_road(), ridge);
  const RoadWorks works = built.works();
  ASSERT_EQ(works.tubes().portals.size(), 2U);
  for (const Portal& portal : works.tubes().portals) {
    EXPECT_NEAR(std::abs(portal.mouth.centre.x - 500.0), 200.0, 4.0);
  }
  double metres = 0.0;
  for (const TubeSpan& span : works.tubes().spans) {
    metres += glm::distance(span.start, span.end);
    EXPECT_NEAR(span.depths.x, std::min(100.0, 200.0 - std::abs(span.start.x - 500.0)), 4.0);
  }
  EXPECT_NEAR(metres, 400.0, 8.0);
}

TEST(Tunnels, SinkUnderFlatLandAndUnderAStreetThatCrosses) {
  std::vector<Road> roads = through_road();
  roads.push_back(street(4, {{500, 20}, {500, 200}}));
  BuiltRoads built(std::move(roads));
  EXPECT_TRUE(leads_through(built));
  const double over = built.graph.nearest(DVec3(501, 2, 100), {0, 0, -1}, 5).value().position.y;
  EXPECT_NEAR(over, 2.0, 0.3);
  EXPECT_GT(over - eastbound(built, 480).position.y, tunnel_settings.roof);
  EXPECT_EQ(built.summary().junctions, 0U);
}

TEST(Tunnels, AreCoveredWithEarthWhereTheyWouldStandOut) {
  BuiltRoads built(through_road());
  const HeightGrid ground = built.ground();
  for (int x = 312; x < 690; x += 4) {
    EXPECT_GT(ground.height_at({x, 100}), eastbound(built, x).position.y + tunnel_height) << x;
  }
}

TEST(Tunnels, ThatLeadNowhereStayClosed) {
  BuiltRoads built({street(1, {{100, 100}, {300, 100}}), tunnel(2, {{300, 100}, {700, 100}})});
  EXPECT_EQ(built.summary().closed_tunnels, 1U);
  EXPECT_FALSE(built.graph.nearest(DVec2(500, 100), 100));
}

}  // namespace
}  // namespace sprawl
