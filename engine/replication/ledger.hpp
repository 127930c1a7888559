// A scene's state as it is sent: worked out once a round, and shared by all who view it.
#pragma once

#include <mutex>

#include "net/motion.hpp"
#include "replication/description.hpp"
#include "replication/happenings.hpp"
#include "replication/tree_grid.hpp"

namespace sprawl {

/// Trees of entities have small numbers, which are reused. Between rounds, any number of threads
/// may read.
class Ledger {
 public:
  static constexpr std::uint32_t no_tree = 0;
  static constexpr float everywhere = 1e9F;  ///< As a reach.

  /// A client's record of it takes one look at memory, or two if it is new to the client.
  struct alignas(64) Tree {
    StableId id = 0;
    net::Motion motion;
    std::uint32_t serial = 0;     ///< Tells it from others that have had its number. Zero for none.
    std::uint32_t described = 0;  ///< The round in which its description last changed.
    bool is_players = false;
    std::uint32_t whole_size = 0;      ///< Zero unless all are sent the same entries.
    const std::byte* whole = nullptr;  ///< All of them.
  };
  struct Happening : NotedHappening {
    std::uint64_t serial = 0;
  };

  /// The scene must outlive it, and have no other. `radius` is the widest reach short of
  /// everywhere.
  Ledger(Scene& scene, std::vector<std::string> prefabs, float radius);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  /// After each tick.
  void note_tick();
  void pass_on(NotedHappening happening) { noted_.push_back(std::move(happening)); }
  /// Makes a round.
  void update();

  [[nodiscard]] std::uint32_t round() const { return stock_.round; }
  [[nodiscard]] std::uint64_t tick() const { return tick_; }
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] const net::Catalogue& catalogue() const { return stock_.catalogue; }

  [[nodiscard]] std::span<const Tree> trees() const { return trees_; }
  /// For each, a count that rises with each change that a client would not have foreseen, by more
  /// for a larger one. It wraps.
  [[nodiscard]] std::span<const std::uint32_t> drifts() const { return drifts_; }
  /// Likewise for each. Their reach is below zero if they are sent to nobody.
  [[nodiscard]] std::span<const TreeGrid::Item> places() const { return places_; }
  /// See `Description::write`.
  void write_entries(std::uint32_t tree, Bytes& out, std::uint32_t after_round,
                     std::uint32_t player) const;
  [[nodiscard]] const TreeGrid& grid() const { return grid_; }
  [[nodiscard]] std::span<const std::uint32_t> those_everywhere() const { return everywhere_; }
  /// Those that are new in this round, or have jumped.
  [[nodiscard]] std::span<const std::uint32_t> arrivals() const { return arrivals_; }
  /// Of this round, and then of the one before.
  [[nodiscard]] std::span<const Happening> happenings() const { return happenings_; }
  /// As of the last round.
  [[nodiscard]] std::uint32_t tree_holding(StableId entity) const;

  /// See `Hindsight`.
  [[nodiscard]] Pose pose_before(Entity root, int ticks) const;

 private:
  /// What only a round reads.
  struct Book {
    std::unique_ptr<Description> description;
    Bytes whole;  ///< See `Tree`.
    std::array<std::pair<std::uint32_t, net::Motion>, 10>
        past;  ///< With ticks; the latest changes.
  };
  struct Watch {
    Entity root = no_entity;
    Pose pose;                       ///< As last seen.
    std::uint32_t touched = 0;       ///< The last round in which it was.
    std::uint32_t lively_until = 0;  ///< A round; see `is_due`.
    std::uint32_t changes = 0;       ///< Of its motion, so far.
    bool is_guided = false;
    bool has_jumped = false;
  };

  void note_touch(Entity entity);
  void note_prefab(Entity entity);
  void take_stock();
  void touch_what_changes_in_place();
  void take_touches();
  void add(Entity root);
  void remove(std::uint32_t tree);
  /// Whether it is described anew in this round.
  [[nodiscard]] bool is_due(std::uint32_t tree) const;
  void describe(std::uint32_t tree);
  void follow(std::uint32_t tree);

  Scene& scene_;
  float radius_;
  std::uint64_t tick_ = 0;
  DVec3 origin_{};
  Stocktake stock_;
  std::map<std::string, std::shared_ptr<const Pattern>> patterns_;

  std::vector<Tree> trees_{1};
  std::vector<std::uint32_t> drifts_{0};
  std::vector<TreeGrid::Item> places_{{.reach = -1.0F}};
  std::vector<Watch> watches_{1};
  std::vector<Book> books_{1};
  std::vector<std::uint32_t> unused_;
  std::vector<std::uint32_t> tree_of_;  ///< By `index_of` an entity. It may be stale.
  std::uint32_t serials_ = 0;

  TreeGrid grid_;
  std::vector<std::uint32_t> everywhere_;
  std::vector<std::uint32_t> arrivals_;
  std::vector<NotedHappening> noted_;
  std::vector<Happening> happenings_;
  std::size_t fresh_happenings_ = 0;
  std::uint64_t happened_ = 0;

  std::mutex touching_;
  std::vector<Entity> touched_;
  std::unordered_map<Entity, std::string> made_from_;  ///< Since the last round.
  std::vector<entt::scoped_connection> connections_;
};

}  // namespace sprawl
