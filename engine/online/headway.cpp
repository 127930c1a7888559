#include "online/headway.hpp"

namespace sprawl {

TrafficAdvice keep_headway(const Course& course, std::span<const DVec3> others) {
  // Metres.
  constexpr double horizon = 45.0;
  constexpr double half_lane = 1.7;
  constexpr double gap = 7.5;      // Between the middles of two cars in a queue.
  constexpr double braking = 3.0;  // Metres a second squared.
  double along = 0.0;
  for (int ahead = 2; ahead < course.points_left() && along < horizon && !others.empty();
       ahead += 2) {
    const DVec3& point = course.at(ahead).position;
    along += glm::distance(point, course.at(ahead - 2).position);
    for (const DVec3& other : others) {
      if (const DVec3 way = other - point; glm::dot(way, way) < half_lane * half_lane) {
        return {static_cast<float>(std::sqrt(2.0 * braking * std::max(along - gap, 0.0)))};
      }
    }
  }
  return {};
}

}  // namespace sprawl
