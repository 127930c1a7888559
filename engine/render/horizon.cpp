#include "render/horizon.hpp"

#include <algorithm>

namespace sprawl {

Horizon Horizon::from(const ViewCell& cell, float height, float reach) {
  Horizon horizon;
  std::array<std::uint8_t, horizon_directions> steps{};
  for (int ring = 0; ring < horizon_rings && horizon_reaches[ring] <= reach; ++ring) {
    // From below the ceiling a building looks higher, by the least if it is at the ring's edge.
    const float gain = (cell.ceiling - height) / horizon_reaches[ring];
    for (int direction = 0; direction < horizon_directions; ++direction) {
      steps[direction] += cell.rises[ring][direction];
      const float slope = slope_of_step(steps[direction]) + gain;
      horizon.slopes[ring][direction] =
          ring == 0 ? slope : std::max(slope, horizon.slopes[ring - 1][direction]);
    }
    ++horizon.rings;
  }
  return horizon;
}

bool Horizon::hides(const Box& box) const {
  const Vec2 centre = from_above(box.centre());
  const Vec2 half = from_above(box.size()) / 2.0F;
  const float nearest = glm::length(glm::max(glm::abs(centre) - half, 0.0F));
  const auto inside = std::ranges::count_if(std::span(reaches).first(rings),
                                            [&](float reach) { return reach <= nearest; });
  if (inside == 0) {
    return false;
  }
  const float slope =
      box.max.y / (box.max.y > 0.0F ? nearest : glm::length(glm::abs(centre) + half));
  // From outside, the corners lie within half a turn of the centre.
  float left = 0.0F;
  float right = 0.0F;
  for (const Vec2 side : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
    const Vec2 corner = centre + half * side;
    const float turn = std::atan2(cross(centre, corner), glm::dot(centre, corner));
    left = std::min(left, turn);
    right = std::max(right, turn);
  }
  const float middle = std::atan2(centre.y, centre.x) + 4.0F * pi;
  constexpr float per_radian = horizon_directions / (2.0F * pi);
  const auto last = static_cast<int>((middle + right) * per_radian);
  for (auto wedge = static_cast<int>((middle + left) * per_radian); wedge <= last; ++wedge) {
    if (slope >= slopes[inside - 1][wedge % horizon_directions]) {
      return false;
    }
  }
  return true;
}

}  // namespace sprawl
