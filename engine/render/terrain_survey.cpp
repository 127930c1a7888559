#include "render/terrain_survey.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// The surface that joins every `2^skip`th sample of `patch`, at a place given in its cells.
float height_skipping(const TerrainPatch& patch, Vec2 cells, int skip) {
  const int stride = 1 << skip;
  const IVec2 corner = glm::min(IVec2(cells) >> skip << skip, patch_cells - stride);
  const Vec2 within = (cells - Vec2(corner)) / static_cast<float>(stride);
  const int first = corner.y * patch_samples + corner.x;
  const int middle = first + (within.x > within.y ? stride : stride * patch_samples);
  const auto [less, more] = std::minmax(within.x, within.y);
  return patch.heights[first] * (1.0F - more) + patch.heights[middle] * (more - less) +
         patch.heights[first + stride * (patch_samples + 1)] * less;
}

}  // namespace

// Every level splits its cells along the same diagonal, so a finer surface is flat wherever a
// coarser one has an edge, and the two differ most at one of the finer one's samples.
PatchSurvey survey_patch(PatchKey key, std::span<const TerrainPatch> lineage) {
  PatchSurvey survey;
  for (int index = 0; index < nodes_per_patch; ++index) {
    NodeSurvey& node = survey[index];
    const IVec2 first =
        IVec2(index % nodes_per_patch_side, index / nodes_per_patch_side) * node_cells;
    for (int vertex = 0; vertex < (node_cells + 1) * (node_cells + 1); ++vertex) {
      const IVec2 sample = first + IVec2(vertex % (node_cells + 1), vertex / (node_cells + 1));
      const float height = lineage[0].heights[sample.y * patch_samples + sample.x];
      node.lowest = std::min(node.lowest, height);
      node.highest = std::max(node.highest, height);
      const IVec2 cell = key.first_cell() + (sample << key.level);
      for (int level = key.level + 1; level <= root_node_level; ++level) {
        const PatchKey above =
            PatchKey::holding(key.first_cell(), std::min(level, top_terrain_level));
        const Vec2 cells = Vec2(cell - above.first_cell()) / static_cast<float>(1 << above.level);
        const float coarse =
            height_skipping(lineage[above.level - key.level], cells, level - above.level);
        node.errors[level] = std::max(node.errors[level], std::abs(coarse - height));
      }
    }
  }
  return survey;
}

}  // namespace sprawl
