// The terrain's patches on the GPU, in slots of two atlases: one of heights, one of normals and
// cover.
#pragma once

#include "render/streamer.hpp"
#include "render/terrain_tree.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

inline constexpr int atlas_columns = 16;  ///< Slots in a row. Twin of one in shaders/terrain.glsl.

class TerrainPatches {
 public:
  using Key = PatchKey;

  struct SurfaceTexel {
    std::uint8_t normal_x = 0;  ///< From -1 at 0 to 1 at 254.
    std::uint8_t normal_z = 0;
    Cover cover = Cover::meadow;
    std::uint8_t outside = 0;  ///< 255 beyond the world's edge.
  };

  struct Loaded {
    std::vector<float> heights;
    std::vector<SurfaceTexel> surface;
    PatchSurvey survey;
  };

  TerrainPatches(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
                 const TerrainSettings& settings, float horizon);

  // For a `Streamer`.
  [[nodiscard]] std::vector<Wish<Key>> wishes(const DVec3& eye) const;
  [[nodiscard]] Result<Loaded> read(Key key) const;
  [[nodiscard]] bool install(gpu::Recording& recording, Key key, const Loaded& loaded);
  void evict(Key key) { free_slots_.push_back(tree_.remove(key)); }

  [[nodiscard]] TerrainTree& tree() { return tree_; }
  [[nodiscard]] gpu::Image& heights() { return heights_; }
  [[nodiscard]] gpu::Image& surface() { return surface_; }
  /// All that is held for the terrain, on the GPU and off it.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  void wish_below(Key key, const DVec3& eye, std::vector<Wish<Key>>& wishes) const;

  std::shared_ptr<const CookedWorld> world_;
  float horizon_;
  TerrainTree tree_;
  gpu::Image heights_;
  gpu::Image surface_;
  std::vector<std::uint16_t> free_slots_;
  std::uint64_t bytes_ = 0;
};

}  // namespace sprawl
