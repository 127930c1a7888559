#include "roads/curves.hpp"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace sprawl {
namespace {

constexpr double step_angle = 0.24;  // Radians that a curve turns at each of its points.

/// Appends a cubic Bézier curve, without its first point.
void add_curve(std::vector<DVec2>& points, const DVec2& start_heading, const DVec2& end,
               const DVec2& end_heading) {
  const DVec2 start = points.back();
  const double chord = glm::distance(start, end);
  const DVec2 direct = (end - start) / std::max(chord, 1e-9);
  const double turn =
      std::abs(turn_between(start_heading, direct)) + std::abs(turn_between(direct, end_heading));
  // With this handle, a symmetric curve is very nearly an arc.
  const double handle = chord / (3.0 * std::pow(std::cos(std::min(turn, double{pi}) / 4.0), 2.0));
  const DVec2 first = start + start_heading * handle;
  const DVec2 second = end - end_heading * handle;
  const bool swerves = cross(start_heading, direct) * cross(direct, end_heading) < 0.0;
  const int steps = static_cast<int>(std::ceil(turn * (swerves ? 2.0 : 1.0) / step_angle - 0.1));
  for (int step = 1; step < steps; ++step) {
    const double done = static_cast<double>(step) / steps;
    const double left = 1.0 - done;
    points.push_back(start + 3.0 * left * left * done * (first - start) +
                     3.0 * left * done * done * (second - start) +
                     done * done * done * (end - start));
  }
  points.push_back(end);
}

}  // namespace

std::vector<DVec2> curve_between(const DVec2& start, const DVec2& start_heading, const DVec2& end,
                                 const DVec2& end_heading) {
  constexpr double shortest_straight = 0.5;  // Metres.
  std::vector<DVec2> points{start};
  // Where the two headings meet ahead, the longer leg is straight until both are equal.
  const double sine = cross(start_heading, end_heading);
  const double first_leg = cross(end - start, end_heading) / sine;
  const double second_leg = cross(start_heading, end - start) / sine;
  const bool meet = std::abs(sine) > 0.25 && first_leg > 1.0 && second_leg > 1.0;
  const double excess = meet ? first_leg - second_leg : 0.0;
  if (excess > shortest_straight) {
    points.push_back(start + start_heading * excess);
  }
  if (excess < -shortest_straight) {
    add_curve(points, start_heading, end + end_heading * excess, end_heading);
    points.push_back(end);
  } else {
    add_curve(points, start_heading, end, end_heading);
  }
  return points;
}

Centreline::Centreline(std::span<const DVec2> points, std::span<const float> heights) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    const double step = index == 0 ? 0.0 : glm::distance(points[index - 1], points[index]);
    if (index == 0 || step > 0.0) {
      points_.push_back(at_height(points[index], heights.empty() ? 0.0 : heights[index]));
      along_.push_back(index == 0 ? 0.0 : along_.back() + step);
    }
  }
}

std::size_t Centreline::segment_at(double along) const {
  return std::upper_bound(along_.begin() + 1, along_.end() - 1, along) - along_.begin() - 1;
}

DVec3 Centreline::point_at(double along) const {
  const std::size_t segment = segment_at(along);
  const double share = (along - along_[segment]) / (along_[segment + 1] - along_[segment]);
  return glm::mix(points_[segment], points_[segment + 1], std::clamp(share, 0.0, 1.0));
}

DVec2 Centreline::direction_at(double along) const {
  const std::size_t segment = segment_at(along);
  return glm::normalize(from_above(points_[segment + 1] - points_[segment]));
}

double Centreline::distance_to(const DVec2& point, double from, double to) const {
  double nearest = std::numeric_limits<double>::max();
  for (std::size_t segment = segment_at(from), last = segment_at(to); segment <= last; ++segment) {
    nearest = std::min(nearest, distance_to_segment(from_above(points_[segment]),
                                                    from_above(points_[segment + 1]), point));
  }
  return nearest;
}

Plane fit_plane(std::span<const DVec3> points, double steepest) {
  constexpr double least_spread = 0.5;  // Square metres a point.
  DVec3 mean{};
  for (const DVec3& point : points) {
    mean += point / static_cast<double>(points.size());
  }
  glm::dmat2 spread(least_spread * static_cast<double>(points.size()));
  DVec2 rise{};
  for (const DVec3& point : points) {
    const DVec2 offset = from_above(point - mean);
    spread += glm::outerProduct(offset, offset);
    rise += offset * (point.y - mean.y);
  }
  const DVec2 gradient = glm::inverse(spread) * rise;
  return {mean, gradient * (steepest / std::max(glm::length(gradient), steepest))};
}

}  // namespace sprawl
