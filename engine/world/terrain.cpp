#include "world/terrain.hpp"

namespace sprawl {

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
