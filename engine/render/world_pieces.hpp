// A world's buildings, roads and trees on the GPU: whole sectors nearby, their outlines at middle
// distance and a block for each tile beyond. The coarser one is drawn until the finer has arrived.
#pragma once

#include "render/art_library.hpp"
#include "render/streamer.hpp"
#include "render/water_sheet.hpp"
#include "world/cooked_world.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {

class WorldPieces {
 public:
  enum class Detail { skyline, outlines, look };

  struct Key {
    Detail detail = Detail::skyline;
    Sector sector;  ///< For a whole tile, its first.
    auto operator<=>(const Key&) const = default;
  };

  struct Loaded {
    std::vector<Mesh> meshes;
    std::size_t flat_meshes = 0;  ///< The last ones, which cast no shadows.
    std::vector<Placement> placements;
    std::vector<WaterSheet> water;
  };

  WorldPieces(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
              MeshStore& meshes, ArtLibrary& art, const ScenerySettings& settings);

  // For a `Streamer`.
  [[nodiscard]] std::vector<Wish<Key>> wishes(const DVec3& eye) const;
  [[nodiscard]] Result<Loaded> read(Key key) const;
  [[nodiscard]] bool install(gpu::Recording& recording, Key key, const Loaded& loaded);
  void evict(Key key) { pieces_.erase(key); }

  /// Says which placements of each sector are not to be drawn, in ascending order.
  void set_gone(const std::map<Sector, std::vector<StableId>>& gone);
  /// Takes that up, after the frame's pieces have been installed.
  void hide_gone(gpu::Recording& recording);

  /// Takes the bounds and lamps of the placed meshes that have arrived since the last call.
  void note_arrivals();

  /// The lamps that stand in the sectors held, relative to `origin`.
  [[nodiscard]] std::vector<Vec3> lamps(const DVec3& origin) const;
  /// Changes when lamps come or go, and is never zero.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// The finest that is held of a tile's water, which is in none of the meshes.
  [[nodiscard]] std::span<const WaterSheet> water_of(Tile tile) const;

  /// Adds what is in view, nearest first. `detail`, at most 1, multiplies the distances at which
  /// the coarser pieces take over. Placed prefabs count as objects, and the rest as buildings.
  void pick(const Views& views, float detail, Kinds hidden, Batches& batches) const;
  /// Metres from the eye within which `pick` gives every building in full, up to `limit`.
  [[nodiscard]] float whole_within(const DVec3& eye, float detail, float limit) const;

 private:
  /// A mesh of a placement.
  struct Part {
    StableId placement = 0;
    Instance instance;
  };

  /// Its first instances are those of its meshes, and its placements follow.
  struct Piece {
    std::vector<StoredMesh> meshes;
    gpu::Range instances;
    Box bounds;
    std::vector<WaterSheet> water;
    std::vector<Part> parts;
    std::vector<StableId> hidden;
    std::vector<std::pair<StableId, Vec3>> lamps;
    std::set<MeshHandle> art;
    std::vector<std::pair<const ArtMesh*, Part>> awaited;  ///< Not yet in `bounds` and `lamps`.
  };

  /// A run of a piece's instances that is in view.
  struct Pick {
    float distance = 0.0F;
    std::span<const StoredMesh> meshes;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Vec3 offset{};
    std::uint32_t views = 0;
  };

  [[nodiscard]] float distance_to(const Rect& area, const DVec3& eye) const;
  [[nodiscard]] const Piece* find(Detail detail, Sector sector) const;
  void pick_tile(const Views& views, float detail, Tile tile, const Piece& skyline,
                 std::vector<Pick>& picks) const;

  std::shared_ptr<const CookedWorld> world_;
  MeshStore& meshes_;
  ArtLibrary& art_;
  ScenerySettings settings_;
  gpu::Buffer instance_buffer_;
  gpu::RangeAllocator instances_;
  std::map<Key, Piece> pieces_;
  std::map<Sector, std::vector<StableId>> gone_;
  bool hiding_ = false;  ///< Whether any piece may differ from `gone_`.
  std::uint64_t version_ = 1;
  bool awaiting_ = false;  ///< Whether any piece may have `awaited` meshes.
};

}  // namespace sprawl
