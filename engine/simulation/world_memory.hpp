// Brings a sector's entities into the scene when it becomes active, and keeps what play has done to
// them while it is not. An entity belongs to the sector that it has got to, not the one that it was
// placed in.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "scene/records.hpp"
#include "world/grid.hpp"
#include "world/sector_pieces.hpp"

namespace sprawl {

/// What a tree of entities is made from.
struct Blueprint {
  enum class Kind : std::uint8_t { none, placed, prefab };

  Kind kind = Kind::none;
  Sector home;         ///< Whose file has placed it.
  std::string prefab;  ///< That it was spawned from.

  void members(this auto& self, auto& visit) { visit(self.kind, self.home, self.prefab); }
};

/// A tree that is not in the scene. Its root's position is relative to the corner of `sector`.
struct StoredTree {
  StableId id = 0;
  Blueprint blueprint;
  Sector sector;
  TreeChanges changes;

  void members(this auto& self, auto& visit) {
    visit(self.id, self.blueprint, self.sector, self.changes);
  }
};

/// All that play has changed in a world.
struct WorldChanges {
  std::vector<StoredTree> trees;
  std::vector<StableId> destroyed;  ///< Of placed entities.

  void members(this auto& self, auto& visit) { visit(self.trees, self.destroyed); }
};

struct Blueprints {
  std::function<Result<SectorEntities>(Sector)> placed;
  std::function<Result<Prefab>(std::string_view)> prefab;
};

/// A sector whose entities are entering the scene, which may take several ticks.
struct SectorWaking {
  Sector sector;
  const SectorEntities* entities = nullptr;  ///< Those of its file.
  std::size_t placed = 0;                    ///< How many of them have been seen to.
  std::map<Sector, SectorEntities> homes;    ///< The files of those that have come from elsewhere.
  std::vector<PendingLink> links;
};

/// A resource. Roots that it has not made itself stay in the scene wherever they are.
class WorldMemory {
 public:
  explicit WorldMemory(Blueprints blueprints) : blueprints_(std::move(blueprints)) {}

  /// Makes a root from a prefab. Unless it is a player's body, it comes and goes with its sector.
  [[nodiscard]] Result<Entity> spawn(Scene& scene, const std::string& prefab, const Pose& pose);

  /// It lasts as long as this does.
  [[nodiscard]] Result<const Prefab*> prefab_named(const std::string& name);
  /// Treats a root as if it had spawned it from that prefab, which `prefab_named` has given.
  /// With no name, a root that it does not know comes and goes with its sector from now on.
  void adopt(StableId root, const std::string& prefab);

  /// Goes on with the work until it has made `nodes` entities or more. True once it is done.
  [[nodiscard]] Result<bool> wake_sector(Scene& scene, SectorWaking& waking, std::size_t nodes);
  /// Has `store_strays` look at every tree once more.
  void look_for_strays() { sweeps_left_ = next_to_sweep_ == 0 ? 1 : 2; }
  /// Stores trees that lie in no active sector, until it has taken `nodes` entities or more from
  /// the scene, or looked at eight times as many trees. True once it has looked at all.
  bool store_strays(Scene& scene, const std::function<bool(Sector)>& is_active, std::size_t nodes);

  /// Of the whole scene but the roots in `left_out`, and of what is stored.
  [[nodiscard]] WorldChanges changes(const Scene& scene,
                                     const std::set<Entity>& left_out = {}) const;
  /// Of a root in the scene. Its kind is `none` if that is not known.
  [[nodiscard]] Blueprint blueprint_of(StableId root) const;
  /// Whether the root comes and goes with its sector.
  [[nodiscard]] bool knows(StableId root) const { return live_.contains(root); }
  /// What a blueprint makes for the root of that id. Null if the world has no such thing. It lasts
  /// until the next call.
  [[nodiscard]] Result<const Prefab*> prefab_for(const Blueprint& blueprint, StableId root);
  /// Takes up the `changes` of another simulation. The trees named in `present` and those with no
  /// blueprint come back at once; the others when their sectors are woken.
  [[nodiscard]] Result<> recall(Scene& scene, const WorldChanges& changes,
                                const std::set<StableId>& present);

  /// The tree that its blueprint has made the node a part of, as it was then. Null if there is
  /// none.
  [[nodiscard]] const TreeRecord* original_of(const Scene& scene, Entity node) const;

  /// Whether the tree with that root is stored with changes.
  [[nodiscard]] bool sleeps(StableId root) const { return stored_ids_.contains(root); }
  /// Destroys a tree that `sleeps`.
  void forget(StableId root);

  // Between cells.

  /// The roots that lie outside an area, in the scene or stored, with their places in the world.
  /// A bare entity at the world's origin, such as the game's, has no place.
  [[nodiscard]] std::vector<std::pair<StableId, DVec2>> outside(const Scene& scene,
                                                                const Rect& area) const;
  /// A tree that is in the scene or stored, as another cell is to have it. From now on, its
  /// sector's file does not make it again.
  [[nodiscard]] std::optional<StoredTree> pack(const Scene& scene, StableId root);
  /// Forgets a tree, but leaves it in the scene.
  void give_up(StableId root);
  /// In place of whatever has its ids. Unless it is `present`, it waits for its sector to wake.
  [[nodiscard]] Result<> take_in(Scene& scene, const StoredTree& tree, bool present);
  void note_destroyed(std::span<const StableId> placed) { destroyed_.insert_range(placed); }

  [[nodiscard]] std::size_t stored_count() const { return stored_.size(); }

 private:
  struct LiveTree {
    Blueprint blueprint;
    /// As its blueprint makes it; a placed root is relative to its home. See `original_in`.
    mutable TreeRecord original;
  };

  [[nodiscard]] Result<Entity> make(Scene& scene, StableId id, const Blueprint& blueprint,
                                    const Prefab& prefab, const Pose& at);
  [[nodiscard]] Result<const Prefab*> prefab_of(const StoredTree& tree, SectorWaking& waking);
  [[nodiscard]] Result<> bring_back(Scene& scene, const StoredTree& tree, SectorWaking& waking);
  void forget_newcomers(Sector sector, const SectorEntities& entities);
  /// That of an adopted tree is worked out when it is first needed, which it seldom is.
  [[nodiscard]] const TreeRecord& original_in(const LiveTree& live, StableId root) const;
  [[nodiscard]] StoredTree stored_form(const Scene& scene, Entity root) const;

  Blueprints blueprints_;
  std::map<StableId, LiveTree> live_;
  std::multimap<Sector, StoredTree> stored_;
  std::set<StableId> stored_ids_;
  std::set<StableId> destroyed_;
  std::map<std::string, Prefab> prefabs_;
  SectorWaking consulted_;  ///< The files that `prefab_for` has read lately.
  int sweeps_left_ = 0;
  StableId next_to_sweep_ = 0;
};

}  // namespace sprawl
