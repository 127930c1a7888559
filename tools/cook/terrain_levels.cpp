#include "cook/terrain_levels.hpp"

#include <algorithm>

#include "cook/portals.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

/// Metres.
struct TerrainSettings {
  float height_step = 1.0F / 64.0F;  ///< Heights are rounded down to this, so that they compress.
  float narrowest_far_road = 3.5F;   ///< So much asphalt across a coarse sample makes it asphalt.
};
constexpr TerrainSettings settings;

/// Every `step`th sample, with the same margin.
HeightGrid thinned(const HeightGrid& fine, int step) {
  HeightGrid coarse{fine.corner, fine.spacing * step, (fine.side - 1) / step + 1, {}};
  coarse.heights.reserve(static_cast<std::size_t>(coarse.side) * coarse.side);
  for (int row = 0; row < coarse.side; ++row) {
    for (int column = 0; column < coarse.side; ++column) {
      coarse.heights.push_back(fine.at(IVec2(column, row) * step));
    }
  }
  return coarse;
}

/// Roads are narrower than coarse cells, so picking single samples would break them into dots.
/// At the finest level only their middles are painted, so that no fringe shows beside them.
Cover cover_around(const Site& site, IVec2 sample, int step) {
  const Cover middle = site.cover.at(sample);
  const auto is_road = [&](IVec2 offset) { return site.under_road.at(sample + offset) != 0; };
  if (middle == Cover::hole) {
    return step > 1 && is_portal_hole(site, sample) ? Cover::rock : middle;
  }
  if (step == 1) {
    constexpr std::array around{IVec2(1, 0), IVec2(0, 1), IVec2(-1, 0), IVec2(0, -1)};
    return std::ranges::all_of(around, is_road) ? Cover::asphalt : middle;
  }
  int asphalt = 0;
  for (int row = -step / 2; row < step / 2; ++row) {
    for (int column = -step / 2; column < step / 2; ++column) {
      asphalt += is_road({column, row}) ? 1 : 0;
    }
  }
  const float metres_across = static_cast<float>(asphalt) / step * terrain_spacing;
  return metres_across >= settings.narrowest_far_road || is_road({}) ? Cover::asphalt : middle;
}

TerrainPatch cut_patch(const HeightGrid& ground, const Site& site, IVec2 first, int step) {
  const auto height = [&](IVec2 sample) {
    return std::floor(ground.at(sample) / settings.height_step) * settings.height_step;
  };
  TerrainPatch patch;
  for (int row = 0; row < patch_samples; ++row) {
    for (int column = 0; column < patch_samples; ++column) {
      const IVec2 sample = first + IVec2(column, row);
      const int index = row * patch_samples + column;
      patch.heights[index] = height(sample);
      patch.cover[index] = cover_around(site, sample * step, step);
    }
  }
  for (int edge = 0; edge < 4; ++edge) {
    const IVec2 across = edge < 2 ? IVec2(1, 0) : IVec2(0, 1);
    for (int along = 0; along < patch_samples; ++along) {
      const IVec2 sample = first + across * (edge % 2 * patch_cells) + (1 - across) * along;
      patch.edge_bends[edge][along] =
          height(sample - across) - 2.0F * height(sample) + height(sample + across);
    }
  }
  return patch;
}

}  // namespace

void add_terrain(const Site& site, PackWriter& pack, TileSummary& summary) {
  static_assert(raster_margin % (1 << top_terrain_level) == 0);
  summary.lowest = std::numeric_limits<float>::max();
  summary.highest = std::numeric_limits<float>::lowest();
  for (int level = 0; level <= top_terrain_level; ++level) {
    const int step = 1 << level;
    HeightGrid ground = thinned(site.ground, step);
    if (level > 0) {
      site.roads.keep_below(ground);
    }
    const int side = sectors_per_tile_side / step;
    for (int index = 0; index < side * side; ++index) {
      const IVec2 place(index % side, index / side);
      const TerrainPatch patch =
          cut_patch(ground, site, place * patch_cells + raster_margin / step, step);
      const auto [lowest, highest] = std::ranges::minmax(patch.heights);
      summary.lowest = std::min(summary.lowest, lowest);
      summary.highest = std::max(summary.highest, highest);
      const Sector sector =
          sector_in_tile(site.source.tile(), (place.y * sectors_per_tile_side + place.x) * step);
      pack.add(terrain_piece({sector, level}), patch);
    }
  }
}

}  // namespace sprawl
