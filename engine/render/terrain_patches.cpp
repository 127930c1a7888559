#include "render/terrain_patches.hpp"

#include "render/surroundings.hpp"

namespace sprawl {
namespace {

/// Patches are loaded from this much farther than they can be drawn, so that they arrive in time.
constexpr float lead = 1.15F;
/// Its texels, and about what the tree keeps of it.
constexpr std::uint32_t slot_bytes =
    patch_samples * patch_samples * (sizeof(float) + sizeof(TerrainPatches::SurfaceTexel)) + 1200;

std::vector<TerrainPatches::SurfaceTexel> surface_of(const TerrainPatch& patch, int level,
                                                     bool outside) {
  const auto packed = [](float part) { return static_cast<std::uint8_t>(127.5F + 127.0F * part); };
  std::vector<TerrainPatches::SurfaceTexel> texels(patch.cover.size());
  for (int index = 0; index < std::ssize(texels); ++index) {
    const Vec2 slope = patch.slope_at({index % patch_samples, index / patch_samples});
    const Vec3 normal = glm::normalize(Vec3(-slope.x, terrain_spacing * (1 << level), -slope.y));
    texels[index] = {packed(normal.x), packed(normal.z), patch.cover[index],
                     static_cast<std::uint8_t>(outside ? 255 : 0)};
  }
  return texels;
}

}  // namespace

TerrainPatches::TerrainPatches(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
                               const TerrainSettings& settings, float horizon)
    : world_(std::move(world)), horizon_(horizon), tree_(settings) {
  const int most_rows =
      static_cast<int>(device.properties().limits.maxImageDimension2D) / patch_samples;
  const int rows = std::clamp<int>(settings.memory / slot_bytes / atlas_columns, 1, most_rows);
  const IVec2 size = IVec2(atlas_columns, rows) * patch_samples;
  heights_ = gpu::Image(device, {size, VK_FORMAT_R32_SFLOAT});
  surface_ = gpu::Image(device, {size, VK_FORMAT_R8G8B8A8_UNORM});
  for (int slot = rows * atlas_columns - 1; slot >= 0; --slot) {
    free_slots_.push_back(slot);
  }
  bytes_ = free_slots_.size() * slot_bytes;
}

std::vector<Wish<PatchKey>> TerrainPatches::wishes(const DVec3& eye) const {
  std::vector<Wish<Key>> wishes;
  const DVec2 below_eye = from_above(eye);
  const TileRange tiles =
      TileRange::touching(Rect{below_eye, below_eye}.grown(horizon_ + tile_size));
  for (int index = 0; index < tiles.count(); ++index) {
    const Tile tile = tiles.at(index);
    const auto distance =
        static_cast<float>(glm::distance(tile.area().nearest(below_eye), below_eye));
    const Key key{top_terrain_level, tile.x, tile.z};
    if (distance <= horizon_ * keep_remoteness) {
      wishes.push_back({key, distance / horizon_});
      if (world_->info().tiles.contains(tile)) {
        wish_below(key, eye, wishes);
      }
    }
  }
  return wishes;
}

void TerrainPatches::wish_below(Key key, const DVec3& eye, std::vector<Wish<Key>>& wishes) const {
  const int tile = world_->info().tiles.index_of(tile_of(key.place().sector));
  const double above = std::max(eye.y - world_->manifest().tiles[tile].highest, 0.0);
  for (int child = 0; child < 4 && key.level > 0; ++child) {
    const Key finer{key.level - 1, key.x * 2 + child % 2, key.z * 2 + child / 2};
    const DVec2 offset = finer.area().nearest(from_above(eye)) - from_above(eye);
    const float remoteness = static_cast<float>(glm::length(at_height(offset, above))) /
                             std::min(tree_.reach_of(finer.level) * lead, horizon_);
    if (remoteness <= keep_remoteness) {
      wishes.push_back({finer, remoteness});
      wish_below(finer, eye, wishes);
    }
  }
}

Result<TerrainPatches::Loaded> TerrainPatches::read(Key key) const {
  const Tile tile = tile_of(key.place().sector);
  const Tile edge = nearest_tile(world_->info().tiles, tile);
  const Sector sector = edge == tile ? key.place().sector : sector_in_tile(edge, 0);
  std::vector<TerrainPatch> lineage;
  for (int level = key.level; level <= top_terrain_level; ++level) {
    const Result<TerrainPatch> patch = world_->terrain({sector, level});
    SPRAWL_TRY(patch);
    lineage.push_back(edge == tile ? *patch : surrounding_patch(tile, edge, *patch));
  }
  return Loaded{{lineage[0].heights.begin(), lineage[0].heights.end()},
                surface_of(lineage[0], key.level, edge != tile),
                survey_patch(key, lineage)};
}

bool TerrainPatches::install(gpu::Recording& recording, Key key, const Loaded& loaded) {
  for (int level = key.level + 1; level <= top_terrain_level; ++level) {
    if (!tree_.holds(PatchKey::holding(key.first_cell(), level))) {
      return false;
    }
  }
  if (free_slots_.empty()) {
    return false;
  }
  const std::uint16_t slot = free_slots_.back();
  free_slots_.pop_back();
  const IVec2 corner = IVec2(slot % atlas_columns, slot / atlas_columns) * patch_samples;
  recording.upload(recording.scratch_with(loaded.heights), heights_, corner, IVec2(patch_samples));
  recording.upload(recording.scratch_with(loaded.surface), surface_, corner, IVec2(patch_samples));
  tree_.add(key, slot, loaded.survey);
  return true;
}

}  // namespace sprawl
