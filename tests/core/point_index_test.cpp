#include "core/point_index.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace sprawl {
namespace {

TEST(PointIndex, FindsWhatAPlainSearchFinds) {
  Random random(1);
  const auto any = [&] { return DVec2(random.below(50), random.between(0.0F, 500.0F)); };
  for (const std::size_t count : {1U, 2U, 9U, 300U}) {
    std::vector<DVec2> points(count);
    std::ranges::generate(points, any);
    const PointIndex index(points);
    for (int query = 0; query < 200; ++query) {
      const DVec2 place = any();
      const auto gap = [&](const DVec2& point) { return glm::distance(point, place); };
      EXPECT_EQ(points[index.nearest(place).index], std::ranges::min(points, {}, gap));
    }
  }
  EXPECT_TRUE(std::isinf(PointIndex().nearest({}).distance));
}

}  // namespace
}  // namespace sprawl
