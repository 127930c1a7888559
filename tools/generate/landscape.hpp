// The land that a city is built on: a coast in the south, a river that winds down to it, and hills.
#pragma once

#include "core/random.hpp"
#include "generate/shapes.hpp"

namespace sprawl::city {

struct Hill {
  DVec2 top{};
  double radius = 0.0;  ///< Metres, at which about a third of its height is left.
};

class Landscape {
 public:
  /// The city's square has `side` metres, and the origin at its centre.
  Landscape(double side, std::uint64_t seed);

  [[nodiscard]] double side() const { return side_; }
  [[nodiscard]] DVec2 centre() const { return centre_; }    ///< Of downtown.
  [[nodiscard]] DVec2 harbour() const { return harbour_; }  ///< On the coast, across the river.
  [[nodiscard]] std::span<const Hill> hills() const { return hills_; }

  /// The z of the shore.
  [[nodiscard]] double coast(double x) const;
  /// The middle of the river.
  [[nodiscard]] DVec2 river(double z) const;
  [[nodiscard]] DVec2 river_direction(double z) const;
  [[nodiscard]] double river_half_width(double z) const;
  /// Metres, roughly; negative in the river.
  [[nodiscard]] double from_river(const DVec2& point) const;
  /// The river is tidal, so it shares the level of the sea.
  [[nodiscard]] Polygons water(const Rect& area) const;

  [[nodiscard]] float height(const DVec2& point) const;

 private:
  void raise_hills(Random& random);

  double side_;
  std::uint64_t seed_;
  double river_x_ = 0.0;
  double meander_length_ = 0.0;  ///< Metres from one bend to the next but one.
  DVec2 centre_{};
  DVec2 harbour_{};
  std::vector<Hill> hills_;
};

}  // namespace sprawl::city
