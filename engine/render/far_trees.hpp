// The map's trees on the GPU, for their impostors: all of them nearby, and fewer with distance.
#pragma once

#include "render/streamer.hpp"
#include "render/views.hpp"
#include "world/tree_tile.hpp"

namespace sprawl {

class CookedWorld;

inline constexpr std::size_t most_tree_kinds = 64;

/// Metres from the eye.
struct TreeDistances {
  float mesh = 0.0F;  ///< At which an impostor has taken over.
  float full = 0.0F;  ///< Up to which every tree is drawn. The share falls with the square beyond.
  float last = 0.0F;
};

class FarTrees {
 public:
  /// Twin of `FarTree` in shaders/impostor.vert.
  struct Stored {
    Vec3 position{};                  ///< From the tile's corner.
    Colour tint;                      ///< Its alpha is the kind, plus 128 in a wood.
    std::uint32_t scale_and_yaw = 0;  ///< Half floats.
    float rank = 0.0F;
  };

  /// Twin of `TreeRun` in shaders/impostor.vert.
  struct Run {
    VkDeviceAddress trees = 0;
    Vec3 offset{};  ///< From the eye to their tile's corner.
    std::uint32_t count = 0;
  };
  static constexpr std::uint32_t most_in_a_run = 32;
  using Runs = std::array<std::vector<Run>, most_views>;

  struct Key {
    bool near = false;  ///< Which of the tile's two lists it is.
    Tile tile;
    auto operator<=>(const Key&) const = default;
  };

  /// Trees that are culled together, by rank.
  struct Stand {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    Box feet;
    float largest = 0.0F;  ///< Of their scales.
  };

  struct Loaded {
    std::vector<Stored> trees;
    std::vector<StableId> ids;
    std::vector<Stand> stands;
    std::uint64_t kinds = 0;  ///< A bit for each that occurs.
  };

  /// `kinds` are the prefabs that are trees, as the hashes of their names.
  FarTrees(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
           std::vector<std::uint64_t> kinds, const TreeDistances& farthest);

  // For a `Streamer`.
  [[nodiscard]] std::vector<Wish<Key>> wishes(const DVec3& eye) const;
  [[nodiscard]] Result<Loaded> read(Key key) const;
  [[nodiscard]] bool install(gpu::Recording& recording, Key key, const Loaded& loaded);
  void evict(Key key);

  /// Says which placements of each sector are not to be drawn, in ascending order.
  void set_gone(const std::map<Sector, std::vector<StableId>>& gone);
  /// Uploads what has been installed or has changed, and frees what was evicted.
  void upload(gpu::Recording& recording);

  /// A bit for each kind that has occurred.
  [[nodiscard]] std::uint64_t kinds_met() const { return kinds_met_; }
  /// Nearest first. `size` is the metres that a tree may reach from its foot at a scale of 1.
  [[nodiscard]] Runs pick(const Views& views, const TreeDistances& distances, float size) const;

 private:
  struct Piece : Loaded {
    gpu::Buffer buffer;
    bool stale = true;
  };

  const gpu::Device& device_;
  std::shared_ptr<const CookedWorld> world_;
  std::vector<std::uint64_t> kinds_;
  TreeDistances farthest_;
  std::map<Key, Piece> pieces_;
  std::vector<gpu::Buffer> evicted_;
  std::map<Sector, std::vector<StableId>> gone_;
  std::uint64_t kinds_met_ = 0;
};

}  // namespace sprawl
