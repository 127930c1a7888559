// The line that a traveller means to follow, as points at most a metre apart.
#pragma once

#include <vector>

#include "core/math.hpp"

namespace sprawl::navigation {

class Trail {
 public:
  struct Point {
    DVec3 position{};
    DVec3 planned{};           ///< Where it was before any swerve.
    float along = 0.0F;        ///< Metres from the first.
    float speed_limit = 0.0F;  ///< Metres a second; zero off the road.
  };

  /// Adds a straight stretch.
  void extend(const DVec3& to, float speed_limit = 0.0F);
  /// Adds what is left of another, from `metres` ahead.
  void extend(const Trail& other, float metres);
  /// Moves on to the point nearest to the traveller, among the next `reach` metres.
  void advance_to(const DVec3& position, float reach);

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] float metres_left() const { return empty() ? 0.0F : points_.back().along - along_; }
  /// It must not be empty.
  [[nodiscard]] const DVec3& end() const { return points_.back().position; }
  [[nodiscard]] float metres_done() const { return along_; }

  // These take metres ahead of the traveller, and clamp them to the ends. It must not be empty.

  [[nodiscard]] Point at(float metres) const;
  /// As planned, and seen from above.
  [[nodiscard]] Vec2 heading_at(float metres) const;
  /// Radians a metre, to either side.
  [[nodiscard]] float bend_at(float metres) const;
  /// Radians a metre, up or down.
  [[nodiscard]] float crest_at(float metres) const;

  /// A move to one side of the plan and back. All are metres.
  struct Swerve {
    float from = 0.0F;    ///< To the right of the plan, at the start.
    float offset = 0.0F;  ///< Likewise, while it passes.
    float ramp = 1.0F;    ///< The length of each of the two moves.
    float end = 1.0F;     ///< Where it begins to move back.
  };
  [[nodiscard]] DVec3 swerved(const Swerve& swerve, float metres) const;
  void take(const Swerve& swerve);

 private:
  std::vector<Point> points_;
  float along_ = 0.0F;
};

}  // namespace sprawl::navigation
