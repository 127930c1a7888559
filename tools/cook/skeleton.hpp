// The shape of a pitched roof over any footprint: its straight skeleton. Every edge moves inwards
// at one speed, and the ground that it sweeps is its slope.
#pragma once

#include <optional>

#include "cook/rings.hpp"

namespace sprawl {

struct RoofFace {
  /// Counter-clockwise from outside. Y is the distance from the eaves, so the pitch is 45 degrees.
  std::array<DVec3, 4> corners{};
  Edge eaves;  ///< The edge of the footprint from which it rises.
  bool gable = false;
};

struct Skeleton {
  std::vector<RoofFace> faces;
  Polygons plateaus;  ///< What is left level, at the height `rise`.
  double rise = 0.0;
};

/// `footprint` is `tidied`. `gables` marks the edges of its outer ring that stay where they are.
/// The slopes end after `longest_run` metres. Nothing in the rare case that rounding defeats it.
[[nodiscard]] std::optional<Skeleton> skeleton_of(const Polygon& footprint,
                                                  const std::vector<bool>& gables,
                                                  double longest_run);

}  // namespace sprawl
