#include "render/surroundings.hpp"

#include <algorithm>

#include "render/noise.hpp"

namespace sprawl {
namespace {

constexpr int spacing = tile_size / patch_cells;  ///< Metres.
constexpr int knot_cells = patch_cells / 2;

// All in metres.
constexpr float smoothing_distance = 350.0F;  ///< Over which the edge's fine shapes fade.
constexpr float hill_distance = 2500.0F;      ///< Over which hills grow to their full height.
constexpr float hill_height = 150.0F;
constexpr double hill_width = 2200.0;
constexpr double wood_width = 500.0;

struct Ground {
  float height = 0.0F;
  float wetness = 0.0F;  ///< 1 in the sea.
};

Ground mix(const Ground& from, const Ground& to, float share) {
  return {from.height * (1.0F - share) + to.height * share,
          from.wetness * (1.0F - share) + to.wetness * share};
}

Ground ground_at(const TerrainPatch& patch, IVec2 sample) {
  const int index = sample.y * patch_samples + sample.x;
  const bool sea = patch.cover[index] == Cover::bed && patch.heights[index] < 0.0F;
  return {sea ? 0.0F : patch.heights[index], sea ? 1.0F : 0.0F};
}

/// Eases between a few samples of the edge, which include the corners that neighbours share.
Ground smoothed_at(const TerrainPatch& patch, IVec2 sample) {
  const IVec2 knot = glm::min(sample / knot_cells * knot_cells, patch_cells - knot_cells);
  const Vec2 share = glm::smoothstep(0.0F, 1.0F, Vec2(sample - knot) / float{knot_cells});
  const auto row = [&](int z) {
    return mix(ground_at(patch, {knot.x, z}), ground_at(patch, {knot.x + knot_cells, z}), share.x);
  };
  return mix(row(knot.y), row(knot.y + knot_cells), share.y);
}

Cover land_cover(const DVec2& point) {
  const float pattern = layered_noise(point / wood_width, 3, 2);
  if (pattern > 0.12F) {
    return Cover::forest;
  }
  return pattern < -0.3F ? Cover::field : Cover::meadow;
}

}  // namespace

Tile nearest_tile(const TileRange& world, Tile tile) {
  return {std::clamp(tile.x, world.first.x, world.last.x),
          std::clamp(tile.z, world.first.z, world.last.z)};
}

TerrainPatch surrounding_patch(Tile tile, Tile edge, const TerrainPatch& edge_patch) {
  TerrainPatch patch;
  const IVec2 first = IVec2(tile.x - edge.x, tile.z - edge.z) * patch_cells;
  for (int index = 0; index < patch_samples * patch_samples; ++index) {
    const IVec2 sample = first + IVec2(index % patch_samples, index / patch_samples);
    const IVec2 nearest = glm::clamp(sample, 0, patch_cells);
    const DVec2 point = edge.corner() + DVec2(sample * spacing);
    const float distance = glm::length(Vec2((sample - nearest) * spacing));
    const float away = glm::smoothstep(0.0F, smoothing_distance, distance);

    const Ground ground =
        mix(ground_at(edge_patch, nearest), smoothed_at(edge_patch, nearest), away);
    const float shape = layered_noise(point / hill_width, 4, 1);
    const float wetness = ground.wetness + 0.45F * away * layered_noise(point / wood_width, 2, 3);
    const float inland = 1.0F - glm::smoothstep(0.0F, 0.5F, wetness);
    const float hills = (hill_height + 0.4F * std::max(ground.height, 0.0F)) *
                        glm::smoothstep(0.0F, hill_distance, distance) *
                        glm::smoothstep(-0.5F, 0.9F, shape);
    patch.heights[index] = (ground.height + hills * (1.0F - ground.wetness)) * inland -
                           sea_depth * glm::smoothstep(0.45F, 0.6F, wetness);
    if (distance == 0.0F) {
      patch.heights[index] = edge_patch.heights[nearest.y * patch_samples + nearest.x];
    }
    const bool shore = wetness > 0.47F && away > 0.5F;
    patch.cover[index] = wetness > 0.5F ? Cover::bed : (shore ? Cover::sand : land_cover(point));
  }
  return patch;
}

}  // namespace sprawl
