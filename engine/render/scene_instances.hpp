// The scene's drawn entities, kept by sector in a GPU buffer to which only changes are uploaded.
#pragma once

#include <map>
#include <set>

#include "render/art_library.hpp"
#include "render/skin_palettes.hpp"
#include "scene/dwindling.hpp"
#include "world/grid.hpp"

namespace sprawl {

class Scene;
struct ShadedEntity;

class SceneInstances {
 public:
  explicit SceneInstances(const gpu::Device& device) : device_(device), palettes_(device) {}

  [[nodiscard]] Result<> take_changes(Scene& scene, float tick_fraction, ArtLibrary& art);
  /// Drops every entity, so that the next changes may be another scene's.
  void forget_scene();
  /// Shows again those that are not among them.
  void hide(std::span<const Entity> entities);
  /// Leaves these to their own shaders until the next call, but for the shadows of opaque ones.
  void set_apart(std::span<const ShadedEntity> entities);
  /// Follows the art's update.
  void upload(gpu::Recording& recording);
  /// Adds the sectors in view, as of the last upload.
  void pick(const Views& views, Batches& batches) const;

  struct Placed {
    Instance instance;
    Sector sector;
    const ArtMesh* mesh = nullptr;
  };
  /// Nothing for an entity that is not drawn.
  [[nodiscard]] std::optional<Placed> find(Entity entity) const;

  [[nodiscard]] VkDeviceAddress palettes() const { return palettes_.address(); }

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
    MeshHandle mesh;
    std::uint32_t place = 0;
    float size = 1.0F;  ///< See `DrawnSizes`.
  };

  void put(std::uint32_t owner, Colour tint, Pose pose, const DVec3& origin);
  void grow_bounds(const Home& home);
  void take_postures(const Scene& scene);
  void set_views(std::uint32_t owner, std::uint8_t views);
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
  std::set<std::uint32_t> awaiting_;  ///< Owners whose mesh has yet to arrive.
  std::set<Entity> posed_;            ///< Those whose mesh is skinned, or may turn out to be.
  std::set<std::uint32_t> hidden_;
  std::vector<std::uint32_t> apart_;
  DrawnSizes sizes_;
  SkinPalettes palettes_;
  bool fed_ = false;
};

}  // namespace sprawl
