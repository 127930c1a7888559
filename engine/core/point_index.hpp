// Finds the nearest of some points in a plane.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// A k-d tree. Any number of threads may ask.
class PointIndex {
 public:
  struct Nearest {
    std::size_t index = 0;  ///< Among the points as they were given.
    double distance = std::numeric_limits<double>::infinity();
  };

  PointIndex() = default;
  explicit PointIndex(const std::vector<DVec2>& points);

  /// With no points, the distance is infinite.
  [[nodiscard]] Nearest nearest(const DVec2& place) const;

 private:
  struct Point {
    DVec2 place;
    std::size_t index;
  };

  void split(std::size_t first, std::size_t end, int axis);
  /// `best` holds a squared distance meanwhile.
  void search(std::size_t first, std::size_t end, int axis, const DVec2& place,
              Nearest& best) const;

  std::vector<Point> points_;  ///< The middle of each range splits it.
};

}  // namespace sprawl
