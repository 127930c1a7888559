// What the baked occlusion hides from one eye.
#pragma once

#include "world/view_cells.hpp"

namespace sprawl {

/// Twin of the block in shaders/horizon.glsl. Left as it is made, it hides nothing.
struct Horizon {
  std::uint32_t rings = 0;
  std::array<float, horizon_rings> reaches = horizon_reaches;
  /// Rise over run from the eye. What lies beyond a ring's reach and under its slope is hidden.
  std::array<std::array<float, horizon_directions>, horizon_rings> slopes{};

  /// For an eye that `cell` holds, `height` above the sea. Only the buildings within `reach`
  /// metres are relied on.
  [[nodiscard]] static Horizon from(const ViewCell& cell, float height, float reach);

  /// Whether all of `box`, which is relative to the eye, is hidden.
  [[nodiscard]] bool hides(const Box& box) const;
};

}  // namespace sprawl
