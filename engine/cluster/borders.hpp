// What cells tell each other twenty times a second: where their players are, the trees near the
// other's players, and errands. A cell keeps its own side awake and peopled round those players.
#pragma once

#include <map>

#include "replication/interest.hpp"
#include "replication/mirror.hpp"
#include "scene/foreign.hpp"

namespace sprawl {

/// A message may be lost, and then its stream starts again. Cells go by their names.
class Borders {
 public:
  /// The scene needs a `Territory`. It and the ledger must outlive this, and not tick without it.
  Borders(Scene& scene, Ledger& ledger);
  Borders(const Borders&) = delete;
  Borders& operator=(const Borders&) = delete;

  void add_neighbour(const std::string& name, const Rect& area);

  /// Between ticks.
  [[nodiscard]] Result<> hear(const std::string& from, net::ByteSpan message);
  /// After each tick's ledger work. Gives a message for each cell that is due one.
  [[nodiscard]] std::map<std::string, Bytes> send();

  /// Leaves a tree that has gone to that cell in the scene, until its mirror comes.
  void see_off(Entity root, const Vec3& velocity, const std::string& to);
  /// The cell that a mirrored entity is from, or that one has lately gone to. Empty if none.
  [[nodiscard]] std::string owner_of(StableId entity) const;
  /// Vehicles that have been asked for since the last call: each with the person and the cell.
  [[nodiscard]] std::vector<std::tuple<StableId, StableId, std::string>> take_wishes() {
    return std::exchange(wishes_, {});
  }

 private:
  struct Neighbour {
    std::string name;
    Rect area;
    std::uint32_t index = 0;
    PointIndex foci;
    std::size_t stand_ins = 0;
    std::uint64_t heard_at = 0;  ///< A tick.
    std::vector<Errand> errands;

    // The stream to it.
    std::optional<Interest> interest;
    std::uint64_t sent = 0;
    std::uint64_t wanted_at = 0;  ///< The last tick in which it had a player near.

    // The stream from it.
    net::SnapshotReader reader;
    std::uint32_t source = 0;  ///< See `Snapshot`. Zero while there is none.
    std::uint64_t received = 0;
    std::uint64_t happened = 0;
    bool has_gap = false;
    std::uint64_t asked_at = 0;  ///< The tick in which this last asked for a new start.
  };
  struct Leaver {
    Entity root = no_entity;
    Vec3 velocity{};
    std::uint64_t until = 0;  ///< A tick.
  };

  void move_mirrors();
  void place_stand_ins(Neighbour& neighbour, const std::vector<DVec3>& foci);
  void run_errands(const std::string& from, const std::vector<Errand>& errands);
  [[nodiscard]] Result<> take_snapshot(Neighbour& from, std::uint64_t number, net::ByteSpan bytes);
  void retire_source(Neighbour& neighbour, std::uint64_t ticks);
  void restart_stream(Neighbour& neighbour);
  [[nodiscard]] bool is_mine_to_tell(const TreeGrid::Item& item) const;
  [[nodiscard]] Bytes write_to(Neighbour& neighbour, const std::vector<DVec3>& foci);

  Scene& scene_;
  Ledger& ledger_;
  Mirror mirror_;
  std::size_t types_known_ = 0;
  std::map<std::string, Neighbour> neighbours_;
  std::uint32_t sources_ = 0;
  std::map<std::uint32_t, std::pair<std::string, std::uint64_t>> old_sources_;  ///< Until a tick.
  std::vector<Leaver> leavers_;
  std::map<StableId, std::string> gone_to_;
  std::deque<StableId> gone_;  ///< Its keys, oldest first.
  std::vector<std::tuple<StableId, StableId, std::string>> wishes_;
  std::uint64_t errands_seen_ = 0;
  Interest::Desk desk_;
};

}  // namespace sprawl
