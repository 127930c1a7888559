// Plays a replay in a `Mirrored` scene.
#pragma once

#include "net/replay_file.hpp"
#include "replication/mirror.hpp"

namespace sprawl {

/// Times are in ticks.
class Replay {
 public:
  /// The scene must outlive it. Only what is within `reach` metres of its player is made.
  Replay(Scene& scene, net::ReplayReader file, double reach);

  [[nodiscard]] double first() const {
    return static_cast<double>(file_.chunks().front().first_tick);
  }
  [[nodiscard]] double last() const { return static_cast<double>(file_.chunks().back().last_tick); }
  [[nodiscard]] double time() const { return time_; }

  /// After either, tick the scene. Neither goes past an end.
  [[nodiscard]] Result<> advance(double ticks);
  [[nodiscard]] Result<> seek(double time);

  /// Where a root is, even if it is out of reach.
  [[nodiscard]] std::optional<DVec3> position_of(StableId root) const;

 private:
  [[nodiscard]] Result<> read_up_to(double time);
  void reconcile(net::Snapshot& key);

  net::ReplayReader file_;
  Mirror mirror_;
  net::SnapshotReader reader_;
  std::unordered_map<StableId, std::uint32_t> slots_;  ///< Of all that the mirror has been given.
  std::size_t next_chunk_ = 0;
  double time_ = 0.0;
};

}  // namespace sprawl
