#include "cook/skeleton.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.hpp"

namespace sprawl {
namespace {

Polygon tidy(Polygon shape) {
  return tidied(std::move(shape), 0.01).value();
}

Skeleton hipped(const Polygon& shape, double longest_run = 50.0) {
  return skeleton_of(tidy(shape), {}, longest_run).value();
}

TEST(Skeleton, ARectangleRisesByHalfItsWidth) {
  const Skeleton roof = hipped(polygon_of({{0, 0}, {20, 8}}));
  EXPECT_NEAR(roof.rise, 4.0, 1e-6);
  EXPECT_EQ(roof.faces.size(), 4U);
  EXPECT_TRUE(roof.plateaus.empty());
}

TEST(Skeleton, GablesStandUprightOnTheirEdges) {
  const Polygon shape{.outer = {{0, 0}, {0, 8}, {20, 8}, {20, 0}}};
  const Skeleton roof = skeleton_of(shape, {true, false, true, false}, 50.0).value();
  EXPECT_NEAR(roof.rise, 4.0, 1e-6);
  EXPECT_EQ(std::ranges::count(roof.faces, true, &RoofFace::gable), 2);
  for (const RoofFace& face : roof.faces) {
    EXPECT_NEAR(face.eaves.distance_to(from_above(face.corners[2])), face.gable ? 0.0 : 4.0, 1e-6);
  }
}

TEST(Skeleton, WingsAndCourtyardsRiseByHalfTheirOwnWidths) {
  const Polygon ell{.outer = {{0, 0}, {30, 0}, {30, 10}, {6, 10}, {6, 25}, {0, 25}}};
  const Polygon tee{
      .outer = {{0, 0}, {30, 0}, {30, 8}, {19, 8}, {19, 25}, {11, 25}, {11, 8}, {0, 8}}};
  const Polygon court{polygon_of({{0, 0}, {40, 30}}).outer, {polygon_of({{6, 6}, {34, 24}}).outer}};
  EXPECT_NEAR(hipped(ell).rise, 5.0, 1e-2);
  EXPECT_NEAR(hipped(tee).rise, 4.0, 1e-2);
  EXPECT_NEAR(hipped(court).rise, 3.0, 1e-2);
}

TEST(Skeleton, AWideRoofIsLevelBeyondTheLongestRun) {
  const Skeleton roof = hipped(polygon_of({{0, 0}, {40, 30}}), 5.0);
  ASSERT_EQ(roof.plateaus.size(), 1U);
  EXPECT_NEAR(area(roof.plateaus[0]), 30.0 * 20.0, 1e-6);
}

TEST(Skeleton, IrregularFootprintsGetPlaneSlopesWithinTheirWalls) {
  Random random(7);
  for (int trial = 0; trial < 2000; ++trial) {
    Polygon shape{
        .outer = {{0, 0}, {30, 0}, {30, 22}, {22, 22}, {22, 9}, {7, 9}, {7, 18}, {0, 18}}};
    const double roughness = trial % 2 == 0 ? 0.02 : 1.5;
    for (DVec2& corner : shape.outer) {
      corner += DVec2{random.between(-1, 1), random.between(-1, 1)} * roughness;
    }
    const std::optional<Skeleton> roof = skeleton_of(tidy(shape), {}, 50.0);
    ASSERT_TRUE(roof) << trial;
    for (const RoofFace& face : roof->faces) {
      for (const DVec3& corner : face.corners) {
        const DVec2 point = from_above(corner);
        EXPECT_NEAR(glm::dot(face.eaves.from - point, face.eaves.outwards()), corner.y, 0.05);
        EXPECT_LT(distance_to(shape, point), 0.01);
      }
    }
  }
}

}  // namespace
}  // namespace sprawl
