// All that is drawn of a cooked world, streamed round the eye apart from the simulation's sectors.
#pragma once

#include "render/baked_cells.hpp"
#include "render/terrain_patches.hpp"
#include "render/world_pieces.hpp"

namespace sprawl {

class DrawnWorld {
 public:
  DrawnWorld(const gpu::Device& device, const std::shared_ptr<const CookedWorld>& world,
             MeshStore& meshes, ArtLibrary& art, const QualitySettings& settings)
      : frame_upload_(settings.stream.frame_upload),
        terrain_(device, world, settings.terrain, settings.stream.horizon),
        pieces_(device, world, meshes, art, settings.stream),
        cells_(world) {}

  /// Uploads a frame's share of what has arrived. With `wait`, it waits for that much to arrive.
  [[nodiscard]] Result<> update(gpu::Recording& recording, const DVec3& eye, bool wait) {
    SPRAWL_TRY(terrain_streamer_.update(recording, eye, frame_upload_ / 4, wait));
    SPRAWL_TRY(cell_streamer_.update(recording, eye, frame_upload_, wait));
    return piece_streamer_.update(recording, eye, frame_upload_ - frame_upload_ / 4, wait);
  }
  [[nodiscard]] bool settled() const {
    return terrain_streamer_.settled() && piece_streamer_.settled() && cell_streamer_.settled();
  }

  [[nodiscard]] TerrainPatches& terrain() { return terrain_; }
  [[nodiscard]] WorldPieces& pieces() { return pieces_; }
  /// What the bake hides, of a frame whose pieces are picked at `detail`.
  [[nodiscard]] Horizon horizon(const DVec3& eye, float detail) const {
    return cells_.horizon(eye, pieces_.whole_within(eye, detail, horizon_reaches.back()));
  }

 private:
  std::uint32_t frame_upload_;
  TerrainPatches terrain_;
  WorldPieces pieces_;
  BakedCells cells_;
  Streamer<TerrainPatches> terrain_streamer_{terrain_};
  Streamer<WorldPieces> piece_streamer_{pieces_};
  Streamer<BakedCells> cell_streamer_{cells_};
};

}  // namespace sprawl
