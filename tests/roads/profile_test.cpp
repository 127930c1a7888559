#include <gtest/gtest.h>

#include <algorithm>

#include "roads/height_rules.hpp"
#include "support/built_roads.hpp"

namespace sprawl {
namespace {

/// A level road of 101 samples, 5 m apart, with a steepest grade of 6%.
HeightRules straight_road() {
  HeightRules::Links links(101);
  for (int sample = 0; sample < 100; ++sample) {
    links[sample].push_back({sample + 1, 5.0F, 0.3F});
    links[sample + 1].push_back({sample, 5.0F, 0.3F});
  }
  return {links, std::vector(101, 0.0F), 0.18F};
}

TEST(HeightRules, ALiftedSampleGetsRampsAtTheRoadsGrade) {
  HeightRules rules = straight_road();
  ASSERT_TRUE(rules.try_apart(50, 0, 6.0F));
  EXPECT_NEAR(rules.heights()[50], 6.0F, 0.01F);
  EXPECT_NEAR(rules.heights()[60], 3.0F, 0.01F);
  EXPECT_NEAR(rules.heights()[25], 0.0F, 0.01F);
}

TEST(HeightRules, AShortRampIsSteepenedAndATooShortOneRefused) {
  HeightRules rules = straight_road();
  EXPECT_FALSE(rules.try_apart(56, 50, 6.0F));  // 20%.
  EXPECT_EQ(std::ranges::max(rules.heights()), 0.0F);
  ASSERT_TRUE(rules.try_apart(60, 50, 6.0F));  // 12%.
  EXPECT_NEAR(rules.heights()[55] - rules.heights()[54], 0.6F, 0.02F);
  EXPECT_NEAR(rules.heights()[64] - rules.heights()[65], 0.3F, 0.01F);
}

TEST(HeightRules, ARuleThatContradictsAnEarlierOneChangesNothing) {
  HeightRules rules = straight_road();
  ASSERT_TRUE(rules.try_apart(80, 20, 6.0F));
  const std::vector<float> before = rules.heights();
  EXPECT_FALSE(rules.try_apart(21, 81, 6.0F));
  EXPECT_FALSE(rules.try_level(20, 81, 0.1F));
  EXPECT_EQ(rules.heights(), before);
}

TEST(Profile, ARampThatOverlapsTheRoadBelowLiftsNothingAboveItsBridge) {
  Road bridge = street(2, {{500, 402}, {520, 402}, {540, 380}, {540, 340}});
  bridge.structure = Structure::bridge;
  bridge.layer = 1;
  BuiltRoads built({street(1, {{100, 400}, {900, 400}}), bridge,
                    street(3, {{100, 402}, {500, 402}}), street(4, {{540, 340}, {540, 100}})});
  for (const LaneView& lane : built.lanes(LaneKind::road)) {
    for (std::size_t point = 0; point < lane.point_count(); ++point) {
      ASSERT_LT(lane.point(point).y, 2.0 + 7.5);
    }
  }
}

TEST(Profile, TheLandIsBentToARoadThatCannotFollowIt) {
  const auto ridge = [](const DVec2& place) {
    return static_cast<float>(std::max(10.0, 90.0 - 0.5 * std::abs(place.x - 500)));
  };
  BuiltRoads built({street(1, {{100, 300}, {900, 300}})}, ridge);
  const DVec2 flank(360, 300);
  const double road = built.graph.nearest(flank, 10).value().position.y;
  EXPECT_GT(road - ridge(flank), 10.0);
  EXPECT_NEAR(built.map.elevation(flank + DVec2(0, 15)), road, 3.0);
  EXPECT_EQ(built.map.elevation(flank + DVec2(0, 80)), ridge(flank));
}

TEST(Layout, OverlappingCarriagewaysAreNudgedApart) {
  BuiltRoads built({street(1, {{100, 300}, {900, 300}}), street(2, {{300, 304.5}, {700, 304.5}})});
  const auto outer_lane = [&](double x, double z) {
    return built.graph.nearest(DVec2(x, z), 30).value().position.z;
  };
  // Two roads of 6 m, whose outer lanes lie 1.5 m inside their edges.
  EXPECT_GT(outer_lane(500, 320) - outer_lane(500, 280), 12.0 - 3.0);
  EXPECT_NEAR(outer_lane(150, 280), 298.5, 0.02);
}

}  // namespace
}  // namespace sprawl
