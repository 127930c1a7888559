#include "navigation/trail.hpp"

#include <algorithm>

#include "navigation/feeler.hpp"

namespace sprawl::navigation {
namespace {

constexpr float shape_reach = 3.5F;  ///< Metres to either side; about a car's length in all.

}  // namespace

void Trail::extend(const DVec3& to, float speed_limit) {
  if (points_.empty()) {
    points_.push_back({to, to, 0.0F, speed_limit});
  }
  const Point last = points_.back();
  const float length = flat_distance(last.planned, to);
  const int count = length > 0.05F ? static_cast<int>(std::ceil(length)) : 0;
  for (int index = 1; index <= count; ++index) {
    const float share = static_cast<float>(index) / static_cast<float>(count);
    const DVec3 place = glm::mix(last.planned, to, double{share});
    points_.push_back({place, place, last.along + length * share, speed_limit});
  }
}

void Trail::extend(const Trail& other, float metres) {
  for (const Point& point : other.points_) {
    if (point.along > other.along_ + metres) {
      extend(point.planned, point.speed_limit);
    }
  }
}

void Trail::advance_to(const DVec3& position, float reach) {
  float nearest = std::numeric_limits<float>::max();
  const float last = along_ + reach;
  for (auto end = std::ranges::upper_bound(points_, along_, {}, &Point::along);
       end != points_.end() && std::prev(end)->along <= last; ++end) {
    const Point& start = *std::prev(end);
    const Vec2 stretch(from_above(end->position - start.position));
    const Vec2 way(from_above(position - start.position));
    const float share = std::clamp(
        glm::dot(way, stretch) / std::max(glm::dot(stretch, stretch), 1e-6F), 0.0F, 1.0F);
    if (const float distance = glm::distance(way, stretch * share); distance < nearest) {
      nearest = distance;
      along_ = std::max(along_, glm::mix(start.along, end->along, share));
    }
  }
}

Trail::Point Trail::at(float metres) const {
  const float along = std::max(0.0F, along_ + metres);
  const auto end = std::ranges::upper_bound(points_, along, {}, &Point::along);
  if (end == points_.end()) {
    return points_.back();
  }
  const Point& start = *std::prev(end);
  const double share = (along - start.along) / (end->along - start.along);
  return {glm::mix(start.position, end->position, share),
          glm::mix(start.planned, end->planned, share), along, end->speed_limit};
}

Vec2 Trail::heading_at(float metres) const {
  metres = std::min(metres, metres_left());
  return heading_of(at(metres + 1.5F).planned - at(metres - 1.5F).planned);
}

float Trail::bend_at(float metres) const {
  const DVec3 middle = at(metres).position;
  const Vec2 before(from_above(middle - at(metres - shape_reach).position));
  const Vec2 after(from_above(at(metres + shape_reach).position - middle));
  return std::min(glm::length(before), glm::length(after)) < 0.5F
             ? 0.0F
             : std::abs(std::atan2(cross(before, after), glm::dot(before, after))) / shape_reach;
}

float Trail::crest_at(float metres) const {
  if (along_ + metres < shape_reach || metres + shape_reach > metres_left()) {
    return 0.0F;
  }
  const double sag = at(metres - shape_reach).planned.y + at(metres + shape_reach).planned.y -
                     2.0 * at(metres).planned.y;
  return static_cast<float>(std::abs(sag)) / (shape_reach * shape_reach);
}

DVec3 Trail::swerved(const Swerve& swerve, float metres) const {
  const float out = glm::smoothstep(0.0F, swerve.ramp, metres);
  const float back = glm::smoothstep(swerve.end, swerve.end + swerve.ramp, metres);
  const float offset = glm::mix(swerve.from, swerve.offset, out) * (1.0F - back);
  return at(metres).planned + DVec3(at_height(right_of(heading_at(metres)) * offset, 0.0F));
}

void Trail::take(const Swerve& swerve) {
  constexpr float longest = 200.0F;  // Metres. No earlier swerve reaches further.
  for (auto point = std::ranges::lower_bound(points_, along_ - 1.0F, {}, &Point::along);
       point != points_.end() && point->along < along_ + longest; ++point) {
    point->position = swerved(swerve, point->along - along_);
  }
}

}  // namespace sprawl::navigation
