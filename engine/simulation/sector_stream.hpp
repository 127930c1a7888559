// Decides which sectors are active round the players, and loads them ahead of need. Only the foci
// and the sectors' own sizes decide what is active in a tick, never the speed of the disk.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <span>

#include "assets/loader.hpp"
#include "physics/collision_shapes.hpp"
#include "physics/sector_shapes.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {

/// Radii run from a focus to the nearest point of a sector.
struct StreamSettings {
  float needed_radius = 96.0F;   ///< Metres. Sectors within it are active at once, at any cost.
  float active_radius = 320.0F;  ///< Metres. Less while the memory budget is tight.
  float lead = 128.0F;           ///< Metres beyond the active radius within which sectors load.
  float lag = 64.0F;             ///< Metres beyond either radius before a sector is let go.
  int changes_a_tick = 1;        ///< Sectors activated, and sectors deactivated, for each focus.
  /// Entities that a sector beyond `needed_radius` brings into the scene, or takes out, in a tick.
  std::size_t nodes_a_tick = 1024;
  std::size_t memory_budget = 128U << 20U;  ///< Bytes, of which active sectors may take half.
};

struct StreamStatistics {
  std::size_t active_sectors = 0;
  std::size_t bytes = 0;  ///< Of all loaded sectors.
  std::uint64_t activations = 0;
  std::uint64_t stalls = 0;  ///< Activations that had to wait for their load.
};

/// All that the simulation holds of a sector.
struct SectorContents {
  SectorShapes shapes;
  std::vector<Thing> things;  ///< Relative to the sector's corner.
  SectorEntities entities;
  std::vector<CollisionShape> prepared;  ///< Hulls and meshes that the entities will need.

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t bytes_a_node = 1024;  // About; as loaded, in the scene and as a record.
    std::size_t sum = shapes.bytes() + things.size() * sizeof(Thing);
    for (const PlacedEntity& placed : entities.placed) {
      sum += placed.prefab.nodes.size() * bytes_a_node;
    }
    return sum;
  }
};

/// Called on the loading thread.
using SectorSource = std::function<Result<SectorContents>(Sector)>;

[[nodiscard]] Result<SectorSource> cooked_sectors(std::shared_ptr<const CookedWorld> world);

struct SectorChanges {
  std::vector<Sector> deactivated;
  std::vector<const SectorContents*> activated;  ///< Valid until the next update.
};

class SectorStream {
 public:
  SectorStream(TileRange tiles, SectorSource source, const StreamSettings& settings);

  /// Call this once a tick. It waits for a sector that is due and has not loaded.
  [[nodiscard]] Result<SectorChanges> update(std::span<const DVec2> foci);
  /// The same for a loading screen: with no cap on the work, and no stalls counted.
  [[nodiscard]] Result<SectorChanges> settle(std::span<const DVec2> foci);

  [[nodiscard]] bool is_active(Sector sector) const;
  [[nodiscard]] const StreamStatistics& statistics() const { return statistics_; }

 private:
  struct Slot {
    std::future<Result<SectorContents>> loading;  ///< Valid until it is collected.
    Result<SectorContents> contents;
    bool active = false;
  };
  /// Metres from the nearest focus; nearest first.
  using Ranking = std::vector<std::pair<double, Sector>>;

  class Foci;

  [[nodiscard]] Ranking rank_near(std::span<const DVec2> round, const Foci& foci) const;
  Slot& request(Sector sector);
  void collect(Slot& slot);
  [[nodiscard]] std::vector<Sector> release_far(const Foci& foci, std::size_t most);
  [[nodiscard]] Result<SectorChanges> change(std::span<const DVec2> foci, std::size_t most);
  void load_ahead(const Ranking& near);
  void fit_budget();

  TileRange tiles_;
  SectorSource source_;
  StreamSettings settings_;
  float reach_;  ///< The active radius that the budget allows.
  std::size_t active_bytes_ = 0;
  std::size_t turn_ = 0;  ///< Many foci take turns.
  std::map<Sector, Slot> slots_;
  StreamStatistics statistics_;
  Loader loader_;  ///< Last, so that it stops before its source goes.
};

}  // namespace sprawl
