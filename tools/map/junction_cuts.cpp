#include "map/junction_cuts.hpp"

#include <algorithm>

#include "core/bytes.hpp"

namespace sprawl {
namespace {

// Metres.
constexpr double reach = 3.0;
constexpr double reach_upwards = 2.5;
constexpr double shortest_step = 1.0;  ///< Between a junction and the next point of a road.

struct Touch {
  std::size_t segment = 0;
  double distance = reach;
  float height = 0.0F;
};

std::optional<Touch> touch_of(const Road& road, const DVec3& junction) {
  const DVec2 point = from_above(junction);
  std::optional<Touch> best;
  for (std::size_t index = 0; index + 1 < road.heights.size(); ++index) {
    const DVec2 way = road.points[index + 1] - road.points[index];
    const double share =
        std::clamp(glm::dot(point - road.points[index], way) / glm::dot(way, way), 0.0, 1.0);
    const Touch touch{index, glm::distance(road.points[index] + way * share, point),
                      glm::mix(road.heights[index], road.heights[index + 1], share)};
    if (touch.distance < best.value_or(Touch()).distance &&
        std::abs(touch.height - junction.y) < reach_upwards) {
      best = touch;
    }
  }
  return best;
}

/// The road from the junction on, along those of its points that are given.
Road leaving(const Road& road, const DVec3& junction, std::size_t first, std::size_t end,
             bool backwards) {
  Road piece = road;
  piece.points = {from_above(junction)};
  piece.heights = {static_cast<float>(junction.y)};
  for (std::size_t count = 0; count < end - first; ++count) {
    const std::size_t index = backwards ? end - 1 - count : first + count;
    const bool is_last = count + 1 == end - first;
    if (piece.points.size() > 1 ||
        glm::distance(road.points[index], piece.points[0]) > (is_last ? reach : shortest_step)) {
      piece.points.push_back(road.points[index]);
      piece.heights.push_back(road.heights[index]);
    }
  }
  if (backwards) {
    std::ranges::reverse(piece.points);
    std::ranges::reverse(piece.heights);
  }
  return piece;
}

}  // namespace

void cut_at_junctions(std::vector<Road>& roads, std::span<const DVec3> junctions) {
  Rect bounds;
  for (const Road& road : junctions.empty() ? std::span<Road>() : roads) {
    bounds.add(bounds_of(road.points).grown(reach));
  }
  for (const DVec3& junction : junctions) {
    if (!bounds.contains(from_above(junction))) {
      continue;
    }
    for (std::size_t index = roads.size(); index-- > 0;) {
      const std::optional<Touch> touch = touch_of(roads[index], junction);
      if (!touch) {
        continue;
      }
      const Road& road = roads[index];
      Road before = leaving(road, junction, 0, touch->segment + 1, true);
      Road after = leaving(road, junction, touch->segment + 1, road.points.size(), false);
      if (before.points.size() > 1 && after.points.size() > 1) {
        after.id = hash_bytes(to_bytes(junction), road.id);
        roads[index] = std::move(before);
        roads.push_back(std::move(after));
      } else if (before.points.size() > 1 || after.points.size() > 1) {
        roads[index] = std::move(before.points.size() > 1 ? before : after);
      }
    }
  }
}

}  // namespace sprawl
