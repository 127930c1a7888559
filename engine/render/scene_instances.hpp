// The scene's drawn entities, kept by sector in a GPU buffer to which only changes are uploaded.
#pragma once

#include <map>

#include "render/art_library.hpp"

namespace sprawl {

class Scene;

class SceneInstances {
 public:
  explicit SceneInstances(const gpu::Device& device) : device_(device) {}

  [[nodiscard]] Result<> take_changes(Scene& scene, float tick_fraction, ArtLibrary& art);
  void upload(gpu::Recording& recording);
  /// Adds the sectors in view, as of the last upload.
  void pick(const Views& views, Batches& batches) const;

 private:
  struct TileGroup;

  /// What picking reads of a sector. Bounds only grow until it is empty.
  struct Summary {
    Box bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  struct SectorGroup {
    Sector sector;
    TileGroup* tile = nullptr;
    std::vector<Instance> instances;
    std::vector<std::uint32_t> owners;   ///< The index of each instance's entity.
    std::vector<std::uint32_t> changed;  ///< Places in `instances`, perhaps repeated.
    gpu::Range range;
  };

  struct TileGroup {
    Box bounds;
    std::array<Summary, sectors_per_tile> summaries;
    std::array<SectorGroup, sectors_per_tile> sectors;
    std::uint32_t count = 0;
  };

  struct Home {
    SectorGroup* group = nullptr;
    const StoredMesh* mesh = nullptr;
    std::uint32_t place = 0;
  };

  void put(std::uint32_t owner, Colour tint, Pose pose, const DVec3& origin);
  void remove(std::uint32_t owner);
  void mark(SectorGroup& group, std::uint32_t place);
  [[nodiscard]] bool make_room(SectorGroup& group);
  void grow_buffer(gpu::Recording& recording);

  const gpu::Device& device_;
  gpu::Buffer buffer_;
  gpu::RangeAllocator room_{1};
  std::map<Tile, TileGroup> tiles_;
  std::vector<Home> homes_;  ///< By the entity's index.
  std::vector<SectorGroup*> changed_;
  bool fed_ = false;
};

}  // namespace sprawl
