// A game's folder, opened: its file, plug-ins, world and simulation. It knows nothing of Python.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "game/game_file.hpp"
#include "plugins/plugins.hpp"
#include "scene/user_components.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {

enum class GameSide : std::uint8_t {
  both,
  server,
  client,  ///< Its simulation is `Mirrored`.
};

struct GameOptions {
  /// With a `game.xml`. Empty for a simulation with no game's content.
  Path folder;
  /// Replaces the game's own. If both are empty, a game gets the default city, and a simulation
  /// with no game gets no world.
  Path world;
  std::uint64_t seed = 1;
  int threads = 0;  ///< Zero for one a core.
  /// The components that scripts define. The game's prefabs and sector files may use them.
  std::vector<ComponentDeclaration> scripted;
  /// Called with each new scene, once it has all its component types and before it has an entity.
  /// That scene may be dropped again, if a load or a reload fails.
  std::function<void(Scene&)> prepare;
  GameSide side = GameSide::both;
};

/// For one thread at a time. All but the accessors are for between ticks.
class Game {
 public:
  /// Cooks whatever is stale. The simulation starts with no player.
  [[nodiscard]] static Result<std::unique_ptr<Game>> open(GameOptions options);

  struct Parts;
  explicit Game(std::unique_ptr<Parts> parts);
  ~Game();

  /// `load` and `reload` replace it, so keep stable ids and nothing that points into it.
  [[nodiscard]] Simulation& simulation();
  /// Rises whenever the simulation is replaced.
  [[nodiscard]] std::uint64_t generation() const;
  [[nodiscard]] const GameFile& file() const;
  [[nodiscard]] const Plugins& plugins() const;
  [[nodiscard]] const Path& folder() const;
  /// Both are empty if there is no world.
  [[nodiscard]] const Path& world_folder() const;
  [[nodiscard]] const std::shared_ptr<const CookedWorld>& world() const;

  /// Adds a component to the running scene and to every later one, even in a tick's closer. Nothing
  /// is cooked, so the game's files cannot use it.
  [[nodiscard]] Result<> declare(ComponentDeclaration component);

  /// `scripts` is text that `load` gives back. Players keep their ids. A failure leaves an earlier
  /// file as it was.
  [[nodiscard]] Result<> save(const Path& file, std::string scripts);
  /// `accept` sees the scripts' text first, and may refuse it. A failure changes nothing.
  [[nodiscard]] Result<> load(const Path& file,
                              const std::function<Result<>(const std::string&)>& accept);

  /// The same from a value.
  [[nodiscard]] Result<> resume(SavedGame game);

  /// Another simulation of the same world, with the same component types and no entity.
  [[nodiscard]] Result<Simulation> make_twin(const SimulationSettings& settings);

  /// Cooks what was edited, waits for that, and goes on in a new simulation with these scripted
  /// components. A failure changes nothing.
  [[nodiscard]] Result<> reload(std::vector<ComponentDeclaration> scripted);
  /// The first call starts a thread that watches the content and cooks it. Returns whether the game
  /// has just moved on to an edited version. A broken edit is an error, once, and changes nothing.
  [[nodiscard]] Result<bool> take_edits();
  /// Waits for a cook that is under way or due, so that `take_edits` is up to date. A frame can
  /// fail because the cache is being rewritten under it.
  void catch_up();

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
