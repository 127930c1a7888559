#include "map/polygon.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.hpp"

namespace sprawl {
namespace {

Polygon square(double west, double north, double side) {
  return polygon_of({{west, north}, {west + side, north + side}});
}

double total_area(const Polygons& polygons) {
  double total = 0.0;
  for (const Polygon& polygon : polygons) {
    total += area(polygon);
  }
  return total;
}

TEST(Polygon, AreaIsPositiveClockwiseFromAboveAndLeavesOutHoles) {
  EXPECT_DOUBLE_EQ(signed_area({{0, 0}, {4, 0}, {4, 3}}), 6.0);  // East, then south.
  EXPECT_DOUBLE_EQ(signed_area({{0, 0}, {4, 3}, {4, 0}}), -6.0);
  const Polygon court{square(0, 0, 10).outer, {square(2, 2, 3).outer}};
  EXPECT_DOUBLE_EQ(area(court), 91.0);
  EXPECT_TRUE(contains(court, {1, 1}));
  EXPECT_FALSE(contains(court, {3, 3}));
  EXPECT_FALSE(contains(court, {11, 3}));
}

TEST(Polygon, RepairSplitsABowTieAndDropsWhatHasNoArea) {
  const Polygons halves = repaired({.outer = {{0, 0}, {4, 4}, {4, 0}, {0, 4}}});
  EXPECT_EQ(halves.size(), 2U);
  EXPECT_NEAR(total_area(halves), 8.0, 1e-9);
  EXPECT_TRUE(repaired({}).empty());
  EXPECT_TRUE(repaired({.outer = {{0, 0}, {1, 1}}}).empty());
  EXPECT_TRUE(repaired({.outer = {{0, 0}, {1, 1}, {2, 2}}}).empty());
  EXPECT_TRUE(repaired({.outer = {{0, 0}, {1, 0}, {std::nan(""), 2}}}).empty());
}

TEST(Polygon, SetOperationsOnSquaresGiveTheirAreas) {
  const Polygons both{square(0, 0, 10), square(6, 6, 10)};
  EXPECT_NEAR(total_area(united(both)), 184.0, 1e-9);
  EXPECT_NEAR(total_area(intersection(both[0], both[1])), 16.0, 1e-9);
  EXPECT_NEAR(total_area(intersection(both[0], square(-5, -5, 50))), 100.0, 1e-9);
  EXPECT_TRUE(intersection(both[0], square(10, 0, 10)).empty());  // They share only an edge.
  EXPECT_TRUE(united({}).empty());

  const Polygons court = difference(both[0], Polygons{square(2, 2, 3), square(50, 50, 3)});
  ASSERT_EQ(court.size(), 1U);
  EXPECT_EQ(court[0].holes.size(), 1U);
  EXPECT_NEAR(area(court[0]), 91.0, 1e-9);
}

TEST(Polygon, OffsetKeepsCornersSharp) {
  EXPECT_NEAR(total_area(offset(square(0, 0, 10), 1.0)), 144.0, 1e-9);
  EXPECT_NEAR(total_area(offset(square(0, 0, 10), -2.0)), 36.0, 1e-9);
  EXPECT_TRUE(offset(square(0, 0, 10), -6.0).empty());
}

TEST(Polygon, SimplifyingDropsOnlyCornersWithinTheTolerance) {
  const Polygon dented{.outer = {{0, 0}, {5, 0.2}, {10, 0}, {10, 10}, {0, 10}}};
  EXPECT_EQ(simplified(dented, 0.5).at(0).outer.size(), 4U);
  EXPECT_EQ(simplified(dented, 0.1).at(0).outer.size(), 5U);
}

TEST(Polygon, SmallestRectangleTurnsWithTheShapeFarFromTheOrigin) {
  Polygon shape;  // An L within 20 m by 8 m, turned by the angle of a 3-4-5 triangle.
  for (const DVec2 corner : Ring{{0, 0}, {20, 0}, {20, 8}, {15, 8}, {15, 6}, {0, 6}}) {
    shape.outer.push_back(DVec2(24e3, -19e3) + corner.x * DVec2(0.8, 0.6) +
                          corner.y * DVec2(-0.6, 0.8));
  }
  const Ring rectangle = smallest_rectangle(shape);
  EXPECT_EQ(rectangle.size(), 4U);
  EXPECT_NEAR(std::abs(signed_area(rectangle)), 160.0, 1e-6);
}

TEST(Polygon, TrianglesFaceUpAndTileStarsOfAnySizeAndWinding) {
  Random random(1);
  for (int corners = 5; corners < 60; ++corners) {
    Polygon star;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = (corners % 2 == 0 ? 2.0 : -2.0) * pi * corner / corners;
      star.outer.push_back(DVec2(std::cos(angle), std::sin(angle)) *
                           double{random.between(5.0F, 20.0F)});
    }
    if (corners % 3 == 0) {
      star.holes.push_back(square(-1, -1, 2).outer);
    }
    double covered = 0.0;
    for (const Triangle& triangle : triangulate(star)) {
      const double size = signed_area({triangle.begin(), triangle.end()});
      EXPECT_LT(size, 0.0);
      EXPECT_TRUE(contains(star, (triangle[0] + triangle[1] + triangle[2]) / 3.0));
      covered -= size;
    }
    EXPECT_NEAR(covered, area(star), 1e-6) << corners;
  }
}

}  // namespace
}  // namespace sprawl
