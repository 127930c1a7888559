// A world in motion, with zero or more players. It has no global state, and needs no window or GPU.
#pragma once

#include <memory>
#include <optional>

#include "assets/art_source.hpp"
#include "core/jobs.hpp"
#include "scene/players.hpp"
#include "simulation/saved_game.hpp"
#include "simulation/world_systems.hpp"
#include "vehicles/autopilot.hpp"

namespace sprawl {

struct SimulationSettings {
  std::uint64_t seed = 1;
  std::string vehicle = "sedan";  ///< The prefab that a new driver gets.
  PhysicsSettings physics;
  WorldSettings world;
  AutopilotSettings autopilot;
  bool mirrored = false;  ///< See `Mirrored`.

  /// With a fixed origin, and room for a whole city to be active.
  void suit_a_server();
};

/// All that a simulation takes from a world. Tests make their own.
struct WorldSource {
  WorldManifest manifest;
  SectorSource sectors;
  RoadGraph::TileSource lanes;
  Blueprints blueprints;
  std::shared_ptr<const ArtSource> art;       ///< May be null.
  std::shared_ptr<const CookedWorld> cooked;  ///< For all else. May be null.

  [[nodiscard]] static Result<WorldSource> from(const std::shared_ptr<const CookedWorld>& world);
};

/// What a player is to drive, and where.
struct Respawn {
  std::string vehicle = "sedan";  ///< A prefab.
  /// On the lane nearest to this, or else on a main road that the seed picks. With no lane at hand,
  /// on open ground.
  std::optional<DVec2> near;
  std::optional<Stance> exactly;  ///< Overrides `near`.
};

class Simulation {
 public:
  /// With no world there is no ground, and nothing is streamed. `jobs` must outlive it.
  explicit Simulation(Jobs& jobs, const SimulationSettings& settings = {},
                      std::optional<WorldSource> world = std::nullopt);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// A player with no body, whose focus the caller moves. Waits for the sectors round it.
  [[nodiscard]] Result<PlayerId> add_player(const DVec3& focus);
  /// A player in a new car; see `respawn`.
  [[nodiscard]] Result<PlayerId> add_driver(std::optional<DVec2> near = std::nullopt);
  /// Replaces the player's body with a new car. Needs a world. If the prefab makes no car, it fails
  /// and the old body stays.
  [[nodiscard]] Result<Entity> respawn(PlayerId id, const Respawn& how);

  /// A new root at a place in the world. It comes and goes with its sector, like a placed one,
  /// but its bodies start awake.
  [[nodiscard]] Result<Entity> spawn(const std::string& prefab, const DVec3& position,
                                     const Quat& rotation = no_rotation);

  /// Between ticks. Needs a world.
  [[nodiscard]] SavedGame save() const;
  /// The same with no players, and without their bodies or the roots in `theirs`.
  [[nodiscard]] SavedGame save_world(std::set<Entity> theirs) const;
  /// Goes on from a save, in a new simulation of the same world, which may have been edited since.
  /// After a failure, the simulation is of no use.
  [[nodiscard]] Result<> resume(const SavedGame& game);

  /// While this is on, the autopilot overwrites the player's input in each tick.
  void set_autopilot(PlayerId player, bool on);
  /// Null while it is off.
  [[nodiscard]] const Autopilot* autopilot(PlayerId player) const;

  /// Fails when a part of the world cannot be read, and should not be called again then.
  [[nodiscard]] Result<> tick();

  [[nodiscard]] Scene& scene() { return *scene_; }
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] PhysicsWorld& physics();
  [[nodiscard]] const PhysicsWorld& physics() const;
  [[nodiscard]] const SectorLists& sector_lists() const;
  [[nodiscard]] StreamStatistics streaming() const;

 private:
  [[nodiscard]] SavedGame save_without(const std::set<Entity>& roots) const;
  [[nodiscard]] Result<Entity> make_car(PlayerId id, const Respawn& how);

  SimulationSettings settings_;
  std::optional<WorldSource> world_;
  std::unique_ptr<Scene> scene_;
};

}  // namespace sprawl
