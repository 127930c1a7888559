// Heights on a square grid, in rows from the north-west.
#pragma once

#include <vector>

#include "core/math.hpp"

namespace sprawl {

struct HeightGrid {
  DVec2 corner{};        ///< Of the first sample.
  double spacing = 1.0;  ///< Metres.
  int side = 0;          ///< Samples.
  std::vector<float> heights;

  [[nodiscard]] float& at(IVec2 sample) { return heights[sample.y * side + sample.x]; }
  [[nodiscard]] float at(IVec2 sample) const { return heights[sample.y * side + sample.x]; }
  [[nodiscard]] DVec2 position(IVec2 sample) const { return corner + DVec2(sample) * spacing; }

  /// Bilinear; beyond the grid, the nearest edge's height.
  [[nodiscard]] float height_at(const DVec2& point) const {
    const DVec2 place = glm::clamp((point - corner) / spacing, 0.0, side - 1.0);
    const IVec2 cell = glm::min(IVec2(place), side - 2);
    const Vec2 within(place - DVec2(cell));
    return glm::mix(glm::mix(at(cell), at(cell + IVec2(1, 0)), within.x),
                    glm::mix(at(cell + IVec2(0, 1)), at(cell + 1), within.x), within.y);
  }

  /// The samples that lie within `area`; `min` exceeds `max` on some axis if there are none.
  [[nodiscard]] Bounds<IVec2> samples_in(const Rect& area) const {
    return {glm::max(IVec2(glm::ceil((area.min - corner) / spacing)), 0),
            glm::min(IVec2(glm::floor((area.max - corner) / spacing)), side - 1)};
  }
};

}  // namespace sprawl
