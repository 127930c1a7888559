// One player's run through a world, whether or not anybody watches.
#pragma once

#include <memory>

#include "controls/chase_camera.hpp"
#include "play/play.hpp"
#include "simulation/simulation.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {

class Session {
 public:
  /// `saved` may be null.
  [[nodiscard]] static Result<std::unique_ptr<Session>> start(const Path& folder,
                                                              const PlayOptions& options,
                                                              const SavedGame* saved);

  Session(std::shared_ptr<const CookedWorld> world, WorldSource source, const PlayOptions& options);

  /// `input` counts only while the autopilot is off.
  [[nodiscard]] Result<> tick(const PlayerInput& input = {});

  /// Whether a game that this session has saved would load again.
  [[nodiscard]] Result<> try_loading(const SavedGame& game);

  /// Goes on in an edited world, with a new simulation. A failure changes nothing.
  [[nodiscard]] Result<> reload(std::shared_ptr<const CookedWorld> world, WorldSource source);

  [[nodiscard]] const std::shared_ptr<const CookedWorld>& world() const { return world_; }
  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] PlayerId player() const { return player_; }
  [[nodiscard]] Entity car() const { return car_; }
  [[nodiscard]] const Vehicle& vehicle() const;
  /// Those of this run, which a loaded game's clock is ahead of.
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  [[nodiscard]] double metres_driven() const { return metres_driven_; }
  /// JSON lines.
  [[nodiscard]] const std::string& trace() const { return trace_; }

  /// `fraction` is how far the frame is between the last two ticks. `glance` turns a chase view,
  /// in radians to the left.
  [[nodiscard]] Camera chase_view(float fraction = 1.0F, float glance = 0.0F) const;
  [[nodiscard]] Camera aerial_view(float fraction = 1.0F) const;

  std::optional<Drawing> drawing;  ///< Kept by the screen, if there is one.

 private:
  [[nodiscard]] ChaseTarget target(float fraction) const;
  void take_car();
  void observe();

  std::shared_ptr<const CookedWorld> world_;
  Jobs jobs_;
  Simulation simulation_;
  PlayerId player_{};
  Entity car_ = no_entity;
  Pose mount_;  ///< Of the car's chassis.
  ChaseCamera camera_;
  std::uint64_t ticks_ = 0;
  int resets_seen_ = -1;
  double metres_driven_ = 0.0;
  int trace_every_;  ///< Zero for no trace.
  std::string trace_;
};

}  // namespace sprawl
