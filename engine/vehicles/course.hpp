// The line that a route draws ahead of a vehicle, as points a fixed step apart.
#pragma once

#include <deque>

#include "world/road_graph.hpp"

namespace sprawl {

class Course {
 public:
  static constexpr float step = 1.0F;  ///< Metres.

  struct Point {
    DVec3 position{};
    float speed_limit = 0.0F;  ///< Metres a second.
    LaneId lane;
    float along = 0.0F;  ///< Metres from that lane's start.
  };
  /// The shape of the line round a point.
  struct Shape {
    Vec3 direction{};
    float bend = 0.0F;   ///< Radians a metre, to either side.
    float crest = 0.0F;  ///< Radians a metre, up or down.
  };

  /// Adds a lane, which should start where the last one ended, from `along` metres on.
  void append(const LaneView& lane, float along = 0.0F);

  /// Moves on to the point nearest to a vehicle. It never goes back, nor skips to where the line
  /// passes again.
  void advance_to(const DVec3& position);

  /// Points from the present one on.
  [[nodiscard]] int points_left() const { return static_cast<int>(points_.size()) - present_; }
  [[nodiscard]] std::int64_t points_passed() const { return passed_; }
  /// Counted from the present point, and clamped to the ends. The course must not be empty.
  [[nodiscard]] const Point& at(int ahead) const;
  [[nodiscard]] Shape shape_at(int ahead) const;
  /// The place that is `metres` further along than the vehicle at `position`.
  [[nodiscard]] DVec3 ahead_of(const DVec3& position, float metres) const;

 private:
  std::deque<Point> points_;
  int present_ = 0;  ///< A few are kept behind it, for its shape.
  std::int64_t passed_ = 0;
  float overshoot_ = 0.0F;  ///< Metres into the next lane at which its first point falls.
};

}  // namespace sprawl
