#include "core/point_index.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr std::size_t points_in_leaf = 8;

}  // namespace

PointIndex::PointIndex(const std::vector<DVec2>& points) {
  points_.reserve(points.size());
  for (const DVec2& place : points) {
    points_.push_back({place, points_.size()});
  }
  split(0, points_.size(), 0);
}

void PointIndex::split(std::size_t first, std::size_t end, int axis) {
  if (end - first > points_in_leaf) {
    const std::size_t middle = (first + end) / 2;
    std::nth_element(&points_[first], &points_[middle], points_.data() + end,
                     [axis](const Point& one, const Point& other) {
                       return one.place[axis] < other.place[axis];
                     });
    split(first, middle, 1 - axis);
    split(middle + 1, end, 1 - axis);
  }
}

void PointIndex::search(std::size_t first, std::size_t end, int axis, const DVec2& place,
                        Nearest& best) const {
  const auto consider = [&](const Point& point) {
    const DVec2 way = point.place - place;
    if (const double square = glm::dot(way, way); square < best.distance) {
      best = {point.index, square};
    }
  };
  while (end - first > points_in_leaf) {
    const std::size_t middle = (first + end) / 2;
    const double past = place[axis] - points_[middle].place[axis];
    axis = 1 - axis;
    search(past < 0.0 ? first : middle + 1, past < 0.0 ? middle : end, axis, place, best);
    if (past * past >= best.distance) {
      return;
    }
    consider(points_[middle]);
    (past < 0.0 ? first : end) = past < 0.0 ? middle + 1 : middle;
  }
  for (; first < end; ++first) {
    consider(points_[first]);
  }
}

PointIndex::Nearest PointIndex::nearest(const DVec2& place) const {
  Nearest best;
  search(0, points_.size(), 0, place, best);
  return {best.index, std::sqrt(best.distance)};
}

}  // namespace sprawl
