// A client's inputs on their way to the server. Each is meant for one tick of the server's, and
// every packet repeats the latest few, so a lost one costs nothing.
#pragma once

#include <array>
#include <deque>

#include "core/error.hpp"
#include "net/wire.hpp"
#include "scene/players.hpp"

namespace sprawl::net {

inline constexpr std::size_t inputs_repeated = 16;

struct InputRun {
  std::uint64_t last_tick = 0;
  int view_lag = 0;                 ///< See `Player::view_lag`.
  std::vector<PlayerInput> inputs;  ///< For consecutive ticks; `inputs_repeated` at most.

  bool operator==(const InputRun&) const = default;
};

void write_inputs(Bytes& packet, const InputRun& run);
/// `tick` is the server's.
[[nodiscard]] Result<InputRun> read_inputs(ByteSpan bytes, std::uint64_t tick);

/// The server's end.
class InputQueue {
 public:
  /// `tick` is the one that will be taken next.
  void add(const InputRun& run, std::uint64_t tick);
  /// If its own has not come, the last one stands, and after half a second the controls are let go.
  /// A button that was pressed in an input that came late is pressed now.
  [[nodiscard]] PlayerInput take(std::uint64_t tick);
  /// See `Snapshot::slack`.
  [[nodiscard]] int take_slack();
  [[nodiscard]] int view_lag() const { return view_lag_; }

 private:
  static constexpr std::size_t longest_lead = 128;  ///< Ticks.

  std::array<PlayerInput, longest_lead> inputs_{};  ///< By tick.
  std::uint64_t newest_ = 0;
  PlayerInput latest_;  ///< That of `newest_`.
  std::uint32_t late_presses_ = 0;
  int least_slack_ = longest_lead;
  int view_lag_ = 0;
};

/// The client's end: keeps its inputs just far enough ahead of the server.
class InputClock {
 public:
  /// With each snapshot. `round_trip` is in seconds.
  void hear(std::uint64_t tick, int slack, double round_trip);
  /// How many inputs to make in this tick: usually one, more to catch up, and none to wait.
  [[nodiscard]] int take_due();
  /// Returns the tick that it is for.
  std::uint64_t add(const PlayerInput& input);
  /// By this the client should multiply real time, to drift to the right lead.
  [[nodiscard]] double pace() const;

  [[nodiscard]] InputRun latest(int view_lag) const;
  [[nodiscard]] std::uint64_t last_tick() const { return last_tick_; }

 private:
  std::deque<PlayerInput> inputs_;
  std::uint64_t last_tick_ = 0;
  std::uint64_t heard_ = 0;
  std::uint64_t trusts_from_ = 0;  ///< The first snapshot that tells of the last leap's effect.
  int owed_ = 0;
  std::deque<int> slacks_;
};

}  // namespace sprawl::net
