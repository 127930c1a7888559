// Runs a player's own vehicle or person ahead of the server, with the same code, in a small scene
// of its own. Neighbours are there too, carried on to the same tick, and nothing can push them.
#pragma once

#include "replication/mirror.hpp"
#include "replication/own_state.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {

class Predictor {
 public:
  /// For the simulation that it is to be given.
  [[nodiscard]] static SimulationSettings settings();

  /// `mirror` must outlive it.
  Predictor(Simulation twin, const Mirror& mirror, const net::Catalogue& catalogue);

  void use(const net::Catalogue& catalogue) { puppets_.use(catalogue); }
  /// Goes back to the server's state of `body` after that tick, and makes the later ticks again.
  /// Gives the metres by which that has moved it, unless it was not predicting that body.
  [[nodiscard]] Result<std::optional<float>> correct(StableId body, std::uint64_t tick,
                                                     OwnState own);
  void stop();
  /// Works round that place from now on, as the server does.
  void use_origin(const DVec3& origin);
  /// Makes a tick, or only notes its input while it predicts nothing.
  [[nodiscard]] Result<> advance(std::uint64_t tick, const PlayerInput& input);

  /// Zero while it predicts nothing.
  [[nodiscard]] StableId body() const { return body_; }
  /// Has the body be drawn there, in the world, and glide to where it is predicted.
  void glide_from(const DVec3& position);
  /// What to draw, relative to `origin`: the prediction, less what is left of its corrections.
  [[nodiscard]] std::optional<OwnState> shown(const DVec3& origin) const;

 private:
  [[nodiscard]] Scene& scene() { return twin_.scene(); }
  [[nodiscard]] Player& player() { return scene().players().all().front(); }
  [[nodiscard]] std::optional<OwnState> state() const;
  [[nodiscard]] Result<> gather(StableId body, std::uint64_t tick, const DVec3& position);
  void place_neighbours(std::uint64_t tick, bool jumps);
  [[nodiscard]] Result<> step(std::uint64_t tick);
  void forget_own_doings();

  Simulation twin_;
  const Mirror& mirror_;
  Puppets puppets_;
  std::vector<StableId> neighbours_;
  std::set<Entity> doomed_;
  std::map<std::uint64_t, PlayerInput> inputs_;  ///< By tick.
  StableId body_ = 0;
  std::uint64_t corrections_ = 0;
  Vec3 offset_{};
  Quat twist_ = no_rotation;
};

}  // namespace sprawl
