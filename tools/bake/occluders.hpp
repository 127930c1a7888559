// What is sure to block a line of sight, as a map of heights.
#pragma once

#include "bake/vicinity.hpp"

namespace sprawl {

inline constexpr int occluder_texel = 2;  ///< Metres.
inline constexpr float no_occluder = -1e6F;

/// Both maps are square, in rows from the corner of the vicinity's first sector.
struct Occluders {
  int side = 0;  ///< Texels.
  /// Metres above the sea, up to which every point of the texel is inside a building.
  std::vector<float> tops;
  /// For each square metre of the tile itself: whether a building stands on it or close by.
  std::vector<bool> built;

  [[nodiscard]] bool is_built(IVec2 metre) const {
    return built[metre.y * side * occluder_texel + metre.x];
  }
};

/// Buildings that touch are merged. Anything with air under it blocks nothing: a canopy, a bridge,
/// or a building over a passage or a tunnel.
[[nodiscard]] Occluders find_occluders(const Vicinity& vicinity);

}  // namespace sprawl
