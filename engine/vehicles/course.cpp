#include "vehicles/course.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr int shape_reach = 3;  ///< Points to either side; about a car's length in all.

}  // namespace

void Course::append(const LaneView& lane, float along) {
  const float first = along + overshoot_;
  const int count = std::max(0, static_cast<int>(std::ceil((lane->length - first) / step)));
  for (int index = 0; index < count; ++index) {
    const float metres = first + index * step;
    points_.push_back({lane.position_at(metres), lane->speed_limit, lane.id(), metres});
  }
  overshoot_ = first + count * step - lane->length;
}

void Course::advance_to(const DVec3& position) {
  const auto distance = [&](int ahead) {
    return glm::distance(from_above(at(ahead).position), from_above(position));
  };
  int nearest = 0;
  for (int ahead = 1; ahead < std::min(points_left(), nearest + 2 * shape_reach); ++ahead) {
    nearest = distance(ahead) < distance(nearest) ? ahead : nearest;
  }
  passed_ += nearest;
  for (present_ += nearest; present_ > shape_reach; --present_) {
    points_.pop_front();
  }
}

const Course::Point& Course::at(int ahead) const {
  return points_[std::clamp(present_ + ahead, 0, static_cast<int>(points_.size()) - 1)];
}

Course::Shape Course::shape_at(int ahead) const {
  const Vec3 before = at(ahead).position - at(ahead - shape_reach).position;
  const Vec3 after = at(ahead + shape_reach).position - at(ahead).position;
  const Vec3 chord = before + after;
  Shape shape{.direction = chord / std::max(glm::length(chord), 1e-3F)};
  const Vec2 from = from_above(before);
  const Vec2 to = from_above(after);
  if (std::min(glm::length(from), glm::length(to)) > step / 2.0F) {
    constexpr float metres = shape_reach * step;
    shape.bend = std::abs(std::atan2(cross(from, to), glm::dot(from, to))) / metres;
    shape.crest = std::abs(after.y / glm::length(after) - before.y / glm::length(before)) / metres;
  }
  return shape;
}

DVec3 Course::ahead_of(const DVec3& position, float metres) const {
  const float past_present = glm::dot(Vec3(position - at(0).position), shape_at(0).direction);
  const float points = (metres + std::clamp(past_present, -step, step)) / step;
  const float whole = std::floor(points);
  return glm::mix(at(static_cast<int>(whole)).position, at(static_cast<int>(whole) + 1).position,
                  double{points - whole});
}

}  // namespace sprawl
