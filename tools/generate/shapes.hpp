// The plane geometry with which the generator draws streets, lots and footprints.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "map/polyline.hpp"

namespace sprawl::city {

inline constexpr double full_turn = 2.0 * std::numbers::pi;

[[nodiscard]] inline DVec2 heading(double radians) {
  return {std::cos(radians), std::sin(radians)};
}

/// Smooth, from -1 to 1, with bumps about one unit wide.
[[nodiscard]] double noise(const DVec2& point, std::uint64_t seed);
/// `point`, moved by up to `metres` on each axis, in bends about `scale` metres wide.
[[nodiscard]] DVec2 warped(const DVec2& point, double metres, double scale, std::uint64_t seed);

[[nodiscard]] DVec2 nearest_on_segment(const DVec2& from, const DVec2& to, const DVec2& point);

/// A line with places named by the metres from its start.
class Track {
 public:
  /// Needs two points, and no repeats.
  explicit Track(Polyline points);

  [[nodiscard]] double length() const { return metres_.back(); }
  [[nodiscard]] DVec2 at(double metres) const;
  [[nodiscard]] DVec2 direction_at(double metres) const;
  [[nodiscard]] double nearest(const DVec2& point) const;
  /// Leaves out points within `gap` metres of either end.
  [[nodiscard]] Polyline between(double from, double to, double gap = 0.05) const;
  /// With even steps of about `step` metres.
  [[nodiscard]] Polyline resampled(double step) const;

 private:
  [[nodiscard]] std::size_t segment_at(double metres) const;

  Polyline points_;
  std::vector<double> metres_;
};

/// Without the points that lie within a centimetre of the line between their neighbours.
[[nodiscard]] Polyline without_straight_points(const Polyline& line);

/// A rectangle at any angle.
struct Frame {
  DVec2 centre{};
  DVec2 along{1.0, 0.0};  ///< Of unit length.
  DVec2 half{};           ///< Metres along, and across to the right.

  /// The smallest around `ring`, with `along` on its longer side.
  [[nodiscard]] static Frame around(const Ring& ring);

  [[nodiscard]] DVec2 at(const DVec2& local) const {
    return centre + along * local.x + right_of(along) * local.y;
  }
  [[nodiscard]] Frame grown(double metres) const { return {centre, along, half + metres}; }
  /// `middle` and `size` are fractions of `half`.
  [[nodiscard]] Frame part(const DVec2& middle, const DVec2& size) const {
    return {at(middle * half), along, half * size};
  }
  [[nodiscard]] Ring corners() const;
  /// With `metres` cut from each side at each corner.
  [[nodiscard]] Ring bevelled(double metres) const;
  [[nodiscard]] Ring oval(int sides) const;
  [[nodiscard]] bool overlaps(const Frame& other) const;
  [[nodiscard]] bool lies_in(const Ring& ring) const;
};

/// A large rectangle, at least `margin` metres inside `ring`.
[[nodiscard]] std::optional<Frame> frame_inside(const Ring& ring, double margin);

/// Turning right, so that its inside is on the right of each edge.
[[nodiscard]] Ring clockwise(Ring ring);
/// Cuts off each corner where a circle of `radius` metres would touch its two sides.
[[nodiscard]] Ring with_corners_cut(const Ring& ring, double radius);

}  // namespace sprawl::city
