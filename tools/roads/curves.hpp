// Lines and planes that roads are laid out with.
#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// Orders points, so that they can be keys.
struct PointOrder {
  bool operator()(const DVec2& first, const DVec2& second) const {
    return std::tie(first.x, first.y) < std::tie(second.x, second.y);
  }
};

/// Radians from one direction to another; positive to the right.
[[nodiscard]] inline double turn_between(const DVec2& from, const DVec2& to) {
  return std::atan2(cross(from, to), glm::dot(from, to));
}

/// Where `point` falls along a segment: 0 at `start` and 1 at `end`, and beyond them outside.
[[nodiscard]] inline double share_along(const DVec2& start, const DVec2& end, const DVec2& point) {
  const DVec2 step = end - start;
  return glm::dot(point - start, step) / std::max(glm::dot(step, step), 1e-12);
}

[[nodiscard]] inline double distance_to_segment(const DVec2& start, const DVec2& end,
                                                const DVec2& point) {
  const double share = glm::clamp(share_along(start, end, point), 0.0, 1.0);
  return glm::distance(point, glm::mix(start, end, share));
}

/// A smooth way from one point and heading to another: an arc where one fits, with straight ends.
[[nodiscard]] std::vector<DVec2> curve_between(const DVec2& start, const DVec2& start_heading,
                                               const DVec2& end, const DVec2& end_heading);

/// Points, measured along their length as seen from above.
class Centreline {
 public:
  /// `heights` may be empty.
  Centreline(std::span<const DVec2> points, std::span<const float> heights);

  [[nodiscard]] double length() const { return along_.back(); }
  [[nodiscard]] std::span<const double> point_distances() const { return along_; }
  [[nodiscard]] DVec3 point_at(double along) const;
  [[nodiscard]] DVec2 direction_at(double along) const;
  /// To the part between two distances along it.
  [[nodiscard]] double distance_to(const DVec2& point, double from, double to) const;

 private:
  [[nodiscard]] std::size_t segment_at(double along) const;

  std::vector<DVec3> points_;
  std::vector<double> along_;
};

struct Plane {
  DVec3 origin{};
  DVec2 gradient{};

  [[nodiscard]] double height_at(const DVec2& point) const {
    return origin.y + glm::dot(gradient, point - from_above(origin));
  }
  [[nodiscard]] DVec3 lift(const DVec2& point) const { return at_height(point, height_at(point)); }
  [[nodiscard]] Vec3 normal() const { return glm::normalize(Vec3(-gradient.x, 1.0, -gradient.y)); }
};

/// By least squares; level in any direction in which the points hardly spread.
[[nodiscard]] Plane fit_plane(std::span<const DVec3> points, double steepest);

}  // namespace sprawl
