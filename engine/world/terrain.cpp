#include "world/terrain.hpp"

namespace sprawl {

Vec2 TerrainPatch::slope_at(IVec2 sample) const {
  Vec2 slope{};
  for (const int axis : {0, 1}) {
    const auto height = [&](int steps) {
      return heights[sample.y * patch_samples + sample.x + steps * (axis == 0 ? 1 : patch_samples)];
    };
    if (sample[axis] == 0) {
      slope[axis] = height(1) - height(0) - edge_bends[2 * axis][sample[1 - axis]] / 2.0F;
    } else if (sample[axis] == patch_cells) {
      slope[axis] = height(0) - height(-1) + edge_bends[2 * axis + 1][sample[1 - axis]] / 2.0F;
    } else {
      slope[axis] = (height(1) - height(-1)) / 2.0F;
    }
  }
  return slope;
}

float TerrainPatch::height_at(Vec2 cells) const {
  const IVec2 cell = glm::clamp(IVec2(glm::floor(cells)), 0, patch_cells - 1);
  const Vec2 within = cells - Vec2(cell);
  const int first = cell.y * patch_samples + cell.x;
  const float north_west = heights[first];
  const float south_east = heights[first + patch_samples + 1];
  if (within.x > within.y) {
    const float north_east = heights[first + 1];
    return north_west + (north_east - north_west) * within.x + (south_east - north_east) * within.y;
  }
  const float south_west = heights[first + patch_samples];
  return north_west + (south_west - north_west) * within.y + (south_east - south_west) * within.x;
}

}  // namespace sprawl
