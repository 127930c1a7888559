// A game that runs on a server, as one player's client has it.
#pragma once

#include "game/game.hpp"
#include "net/link.hpp"
#include "replication/predictor.hpp"

namespace sprawl {

/// Its scene has one player, under the server's id. The others are entities with a `Presence`.
class RemoteGame {
 public:
  /// The link must outlive it, and have its `Welcome`. The game must be a client's, with nothing in
  /// its scene.
  [[nodiscard]] static Result<std::unique_ptr<RemoteGame>> open(std::shared_ptr<Game> game,
                                                                net::Link& link);
  RemoteGame(std::shared_ptr<Game> game, net::Link& link, Simulation twin);

  /// Before each of the scene's ticks: takes in snapshots, and sends and predicts the player's
  /// input. `now` is in seconds.
  [[nodiscard]] Result<> prepare_tick(double now);

  /// Whether the game's entity, the player's own and any body have arrived.
  [[nodiscard]] bool is_ready() const;
  /// Chat, and the calls whose ticks are now shown.
  [[nodiscard]] std::vector<net::Message> take_messages();
  /// Metres, one for each snapshot since the last call; the latest minute's at most.
  [[nodiscard]] std::vector<float> take_corrections();

 private:
  [[nodiscard]] Result<> take_snapshots();
  void follow_source(const net::Snapshot& snapshot);
  void keep_time();
  void follow_presence();
  [[nodiscard]] Result<> predict(double now);
  void advise_autopilot();
  void hand_over();
  void show_prediction();

  std::shared_ptr<Game> game_;
  net::Link& link_;
  Scene& scene_;
  Mirror mirror_;
  Predictor predictor_;
  std::uint64_t newest_ = 0;     ///< The tick of the latest snapshot.
  std::optional<OwnState> own_;  ///< From that, until it is used.
  bool has_news_ = false;
  std::uint32_t source_ = 0;  ///< See `Snapshot`.
  /// Earlier ones, each with the tick by which the next has told of all that is still there.
  std::deque<std::pair<std::uint64_t, std::uint32_t>> old_sources_;
  double due_ = 0.0;  ///< The tick that should be shown, as that snapshot has it.
  double shown_ = 0.0;
  double behind_ = 0.0;     ///< Their difference, smoothed.
  StableId predicted_ = 0;  ///< Whose prediction is shown.
  std::deque<net::Message> messages_;
  std::deque<float> corrections_;
};

}  // namespace sprawl
