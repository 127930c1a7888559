// A client with no scene, which logs in as a guest and drives the roads.
#pragma once

#include "net/link.hpp"
#include "replication/own_state.hpp"
#include "vehicles/autopilot.hpp"

namespace sprawl {

/// What any number of bots share.
struct BotSettings {
  RoadGraph* roads = nullptr;
  std::uint64_t content = 0;    ///< See `Login`.
  DVec3 origin{};               ///< The server's.
  std::optional<DVec2> around;  ///< They keep near this.
};

class Bot {
 public:
  /// The settings must outlive it.
  Bot(std::unique_ptr<net::Dialler> dialler, const net::LinkQuality& quality, std::string name,
      const BotSettings& settings);

  /// About once a snapshot. `now` is in seconds.
  void step(double now);

  [[nodiscard]] const net::Link& link() const { return link_; }
  [[nodiscard]] double metres() const { return metres_; }
  /// Trees of entities that have come into its view.
  [[nodiscard]] std::uint64_t entities_seen() const { return entities_seen_; }
  /// Since it was welcomed.
  [[nodiscard]] double seconds_played() const {
    return stepped_at_ - welcomed_at_.value_or(stepped_at_);
  }

 private:
  struct Seen {
    net::Motion motion;
    std::uint64_t tick = 0;  ///< Zero if the slot is empty, or holds the bot's own body.
  };

  void take(const net::Snapshot& snapshot);
  [[nodiscard]] std::vector<DVec3> things_near(const DVec3& place, std::uint64_t tick);
  [[nodiscard]] PlayerInput drive(const CarState& car);

  net::Link link_;
  std::string name_;
  const BotSettings& settings_;
  Random random_;
  Autopilot autopilot_;
  std::deque<DVec3> waypoints_;
  bool has_logged_in_ = false;
  std::optional<double> welcomed_at_;
  double stepped_at_ = 0.0;
  double ticks_owed_ = 0.0;
  double driving_at_ = 0.0;  ///< When it last had a car.
  std::optional<OwnState> own_;
  std::uint64_t own_tick_ = 0;
  std::uint32_t source_ = 0;  ///< See `Snapshot`.
  std::uint64_t counts_from_ =
      0;                    ///< A tick. Until then, a new cell tells of what was seen before.
  std::vector<Seen> seen_;  ///< By slot.
  std::vector<std::uint32_t> near_;
  std::uint64_t steps_ = 0;
  double metres_ = 0.0;
  std::uint64_t entities_seen_ = 0;
};

}  // namespace sprawl
