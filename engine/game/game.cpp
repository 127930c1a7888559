#include "game/game.hpp"

#include "core/log.hpp"
#include "effects/foliage.hpp"
#include "game/content_watcher.hpp"
#include "game/game_folders.hpp"
#include "scene/scene.hpp"
#include "simulation/fit_changes.hpp"

namespace sprawl {

struct Game::Parts {
  explicit Parts(GameOptions given) : options(std::move(given)), jobs(options.threads) {}

  /// With every component type, and no entity.
  Result<Simulation> make_simulation(const std::shared_ptr<const CookedWorld>& cooked,
                                     std::span<const ComponentDeclaration> scripted,
                                     const std::optional<SimulationSettings>& special = {});
  [[nodiscard]] SimulationSettings usual_settings() const;
  void prepare(Simulation& next) const;
  void replace(Simulation next);
  /// Carries the running game over to other content.
  Result<> move_on(std::shared_ptr<const CookedWorld> cooked,
                   std::span<const ComponentDeclaration> scripted);
  /// On a screen, there is no room for the way to a game's or a world's folder.
  [[nodiscard]] Error shortened(Error error) const;
  [[nodiscard]] Result<> refresh_foliage() {
    return foliage.refresh().transform_error(
        [this](const Error& error) { return shortened(error); });
  }

  GameOptions options;
  GameSources sources;
  std::vector<ComponentDeclaration> late_components;  ///< From `declare`.
  GameFile file;
  Plugins plugins;
  bool in_default_city = false;
  Jobs jobs;
  std::shared_ptr<const CookedWorld> world;
  std::uint64_t loaded_stamp = 0;
  Foliage foliage;
  std::optional<Simulation> simulation;
  std::uint64_t generation = 0;
  std::optional<ContentWatcher> watcher;
};

namespace {

Result<> equip(Scene& scene, std::span<const ComponentDeclaration> scripted) {
  for (const ComponentDeclaration& component : scripted) {
    if (const Result<> declared = declare_component(scene, component); !declared) {
      return fail("a behaviour cannot be declared: {}", declared.error().message);
    }
  }
  return {};
}

/// Components may have changed since the game was saved. What no longer fits is dropped aloud.
Result<> resume_fitted(Simulation& next, SavedGame game) {
  const std::set<std::string> losses = fit_changes(game.changes, next.scene());
  SPRAWL_TRY(next.resume(game));
  for (const std::string& loss : losses) {
    log_warning("{}", loss);
  }
  return {};
}

/// Inputs are not saved, but a key that is held during a reload is not pressed again.
void carry_inputs(const Players& from, Players& to) {
  for (Player& player : to.all()) {
    if (const Player* before = from.find(player.id)) {
      player.input = before->input;
      player.last_input = before->last_input;
    }
  }
}

}  // namespace

SimulationSettings Game::Parts::usual_settings() const {
  SimulationSettings settings{.seed = options.seed, .mirrored = options.side == GameSide::client};
  if (file.radius > 0.0F) {
    settings.world.stream.active_radius = file.radius;
  }
  if (options.side == GameSide::server) {
    settings.suit_a_server();
  } else if (options.side == GameSide::client) {
    settings.physics.least_impact = std::numeric_limits<float>::max();  // The server tells of them.
  }
  return settings;
}

Result<Simulation> Game::Parts::make_simulation(const std::shared_ptr<const CookedWorld>& cooked,
                                                std::span<const ComponentDeclaration> scripted,
                                                const std::optional<SimulationSettings>& special) {
  std::optional<WorldSource> source;
  if (cooked) {
    Result<WorldSource> opened = WorldSource::from(cooked);
    SPRAWL_TRY(opened);
    source = std::move(*opened);
  }
  Simulation made(jobs, special.value_or(usual_settings()), std::move(source));
  made.scene().lend_resource(foliage);
  SPRAWL_TRY(plugins.add_to(made.scene()));
  SPRAWL_TRY(equip(made.scene(), scripted));
  for (const ComponentDeclaration& component : late_components) {
    if (!made.scene().has_component_type(component.name)) {
      SPRAWL_TRY(declare_component(made.scene(), component));
    }
  }
  return made;
}

void Game::Parts::prepare(Simulation& next) const {
  if (options.prepare) {
    options.prepare(next.scene());
  }
}

void Game::Parts::replace(Simulation next) {
  simulation = std::move(next);
  ++generation;
}

Result<> Game::Parts::move_on(std::shared_ptr<const CookedWorld> cooked,
                              std::span<const ComponentDeclaration> scripted) {
  Result<GameFile> edited = sources.game.empty() ? file : read_game_file(sources.game);
  SPRAWL_TRY(edited);
  if (edited->world != file.world || edited->plugins != file.plugins ||
      edited->radius != file.radius) {
    return fail("{}: another radius, world or plug-in needs a new start of the game",
                (sources.game / game_file_name).string());
  }
  SavedGame game = simulation->save();
  game.world_name = cooked ? cooked->info().name : "";  // It may be what was edited.
  Result<Simulation> next = make_simulation(cooked, scripted);
  SPRAWL_TRY(next);
  prepare(*next);
  if (const Result<> resumed = resume_fitted(*next, std::move(game)); !resumed) {
    return fail("the game cannot go on after the edit: {}", resumed.error().message);
  }
  carry_inputs(simulation->scene().players(), next->scene().players());
  replace(std::move(*next));
  world = std::move(cooked);
  file = std::move(*edited);
  return {};
}

Error Game::Parts::shortened(Error error) const {
  for (const Path& folder : {sources.game, sources.world}) {
    if (const std::string way = folder / ""; !way.empty() && error.message.starts_with(way)) {
      return {error.message.substr(way.size())};
    }
  }
  return error;
}

Result<std::unique_ptr<Game>> Game::open(GameOptions options) {
  auto parts = std::make_unique<Parts>(std::move(options));
  GameSources& sources = parts->sources;
  sources.scripted = std::move(parts->options.scripted);
  Path world = parts->options.world;
  if (!parts->options.folder.empty()) {
    Result<GameFile> file = read_game_file(parts->options.folder);
    SPRAWL_TRY(file);
    parts->file = std::move(*file);
    sources.plugins = parts->file.plugins;
    Result<Plugins> plugins = Plugins::load(sources.plugins);
    SPRAWL_TRY(plugins);
    parts->plugins = std::move(*plugins);
    sources.game = real_path(parts->options.folder);
    world = world.empty() ? parts->file.world : world;
    parts->in_default_city = world.empty();
  }
  const Result<Path> folder = parts->in_default_city ? default_city() : world;
  SPRAWL_TRY(folder);
  if (!folder->empty()) {
    sources.world = real_path(*folder);
    if (sources.world == sources.game) {
      return fail("{}: a game and its world need a folder each; the world's may be in the game's",
                  folder->string());
    }
    Result<std::shared_ptr<const CookedWorld>> cooked = open_content(sources);
    SPRAWL_TRY(cooked);
    parts->world = std::move(*cooked);
    parts->loaded_stamp = cooked_stamp(sources);
    parts->foliage = Foliage({sources.world, sources.game});
    SPRAWL_TRY(parts->foliage.refresh());
  }
  Result<Simulation> simulation = parts->make_simulation(parts->world, sources.scripted);
  SPRAWL_TRY(simulation);
  parts->prepare(*simulation);
  parts->simulation = std::move(*simulation);
  return std::make_unique<Game>(std::move(parts));
}

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Game::~Game() = default;

Simulation& Game::simulation() {
  return *parts_->simulation;
}

std::uint64_t Game::generation() const {
  return parts_->generation;
}

const GameFile& Game::file() const {
  return parts_->file;
}

const Plugins& Game::plugins() const {
  return parts_->plugins;
}

const Path& Game::folder() const {
  return parts_->sources.game;
}

const Path& Game::world_folder() const {
  return parts_->sources.world;
}

const std::shared_ptr<const CookedWorld>& Game::world() const {
  return parts_->world;
}

Result<> Game::declare(ComponentDeclaration component) {
  SPRAWL_TRY(declare_component(simulation().scene(), component));
  parts_->late_components.push_back(std::move(component));
  return {};
}

Result<> Game::save(const Path& file, std::string scripts) {
  const auto way_to = [&](const Path& target, bool implied) {
    return implied ? "" : target.lexically_proximate(real_path(file).parent_path()).string();
  };
  SavedGame game = simulation().save();
  game.game_folder = way_to(folder(), folder().empty() || folder() == built_in_game("city"));
  // A world that the game's own script makes is made again where it is missing.
  const bool scripted = real_path(user_cache().value_or(Path()) / "worlds") ==
                        world_folder().parent_path().parent_path();
  game.world_folder =
      way_to(world_folder(), world_folder().empty() || parts_->in_default_city || scripted);
  game.scripts = std::move(scripts);

  // A game that would not load again must not replace one that does.
  const Result<> loads =
      parts_->make_simulation(world(), parts_->sources.scripted).and_then([&](Simulation&& trial) {
        SavedGame fitted = game;  // Without what only a recorder has, as a load takes it.
        return trial.resume(fit_changes(fitted.changes, trial.scene()).empty() ? fitted : game);
      });
  if (!loads) {
    SPRAWL_TRY(write_save(file.string() + ".broken", game));
    return fail("{0}: the game would not load again, so it is in {0}.broken instead: {1}",
                file.string(), loads.error().message);
  }
  return write_save(file, game);
}

Result<> Game::load(const Path& file, const std::function<Result<>(const std::string&)>& accept) {
  Result<SavedGame> game = read_save(file);
  SPRAWL_TRY(game);
  const auto named = [&](const Error& error) {
    return Error{fmt::format("{}: cannot start: {}", file.string(), error.message)};
  };
  SPRAWL_TRY(accept(game->scripts).transform_error(named));
  return resume(std::move(*game)).transform_error(named);
}

Result<> Game::resume(SavedGame game) {
  Result<Simulation> next = parts_->make_simulation(world(), parts_->sources.scripted);
  SPRAWL_TRY(next);
  parts_->prepare(*next);
  SPRAWL_TRY(resume_fitted(*next, std::move(game)));
  parts_->replace(std::move(*next));
  return {};
}

Result<Simulation> Game::make_twin(const SimulationSettings& settings) {
  return parts_->make_simulation(world(), parts_->sources.scripted, settings);
}

Result<> Game::reload(std::vector<ComponentDeclaration> scripted) {
  GameSources sources{folder(), world_folder(), std::move(scripted), file().plugins};
  const auto reopen = [&]() -> Result<std::shared_ptr<const CookedWorld>> {
    if (!world()) {
      return nullptr;
    }
    return cook_content(sources).and_then([&] { return open_content(sources); });
  };
  SPRAWL_TRY(parts_->refresh_foliage());
  catch_up();  // Its cook would be done twice.
  const Result<> moved = reopen().and_then([&](std::shared_ptr<const CookedWorld>&& cooked) {
    return parts_->move_on(std::move(cooked), sources.scripted);
  });
  if (!moved) {
    return std::unexpected(parts_->shortened(moved.error()));
  }
  parts_->watcher.reset();
  parts_->sources = std::move(sources);
  parts_->loaded_stamp = world() ? cooked_stamp(parts_->sources) : 0;
  return {};
}

Result<bool> Game::take_edits() {
  if (!world()) {
    return false;
  }
  SPRAWL_TRY(parts_->refresh_foliage());
  if (!parts_->watcher) {
    parts_->watcher.emplace(parts_->sources, parts_->loaded_stamp);
  }
  std::optional<ContentWatcher::News> news = parts_->watcher->take();
  if (!news) {
    return false;
  }
  return std::move(*news)
      .and_then([&](std::shared_ptr<const CookedWorld>&& cooked) {
        return parts_->move_on(std::move(cooked), parts_->sources.scripted);
      })
      .transform([] { return true; })
      .transform_error([&](const Error& error) { return parts_->shortened(error); });
}

void Game::catch_up() {
  if (parts_->watcher) {
    parts_->watcher->catch_up();
  }
}

}  // namespace sprawl
