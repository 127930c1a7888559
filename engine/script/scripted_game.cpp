#include "script/scripted_game.hpp"

#include "core/nearest_name.hpp"
#include "physics/body_components.hpp"
#include "scene/actions.hpp"
#include "scene/journal.hpp"
#include "scene/trigger_event.hpp"
#include "script/binding.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {

ScriptedGame::ScriptedGame(GameOptions options) {
  for (const ComponentDeclaration& component : options.scripted) {
    shared_->scripted.insert(component.name);
  }
  options.prepare = [shared = shared_](Scene& scene) { prepare(scene, shared); };
  game_ = take(Game::open(std::move(options)));
}

void ScriptedGame::prepare(Scene& scene, const std::shared_ptr<Shared>& shared) {
  scene.add_resource<ScriptInboxes>();
  std::ignore = scene.events<TriggerEvent>();
  std::ignore = scene.events<Contact>();
  std::ignore = scene.events<NamedEvent>();
  for (const std::string& name : shared->scripted) {
    if (scene.has_component_type(name)) {
      keep_journal_of(scene, name);
    }
  }
  scene.schedule().add_closer("scripts", Phase::update, [shared] {
    try {
      if (shared->scripts) {
        shared->scripts();
      }
    } catch (...) {
      shared->thrown = std::current_exception();
    }
  });
}

Scene& ScriptedGame::changing() const {
  if (read_only) {
    throw ScriptFailure("a client cannot change the simulation: call a remote method instead");
  }
  return scene();
}

const CookedWorld& ScriptedGame::world() const {
  if (!game_->world()) {
    throw ScriptFailure("this simulation has no world: give it a game or a world");
  }
  return *game_->world();
}

Entity ScriptedGame::entity(StableId id) const {
  const Entity found = scene().find(id);
  if (found == no_entity) {
    throw EntityGone(fmt::format("entity {} is destroyed, or asleep with its sector", id));
  }
  return found;
}

Player& ScriptedGame::player(std::uint32_t number) const {
  Player* found = scene().players().find(PlayerId{number});
  if (found == nullptr) {
    throw EntityGone("the player has left");
  }
  return *found;
}

const ComponentType& ScriptedGame::type(std::string_view name) const {
  if (const ComponentType* found = scene().component_type(name)) {
    return *found;
  }
  std::vector<std::string_view> names;
  for (const ComponentType& known : scene().component_types()) {
    names.emplace_back(known.schema.name);
  }
  throw std::invalid_argument(
      fmt::format("there is no component '{}'{}", name, nearest_name(name, names)));
}

bool ScriptedGame::is_scripted(const ComponentType& type) const {
  return shared_->scripted.contains(type.schema.name);
}

void ScriptedGame::require_rest(std::string_view wish) const {
  if (in_tick() || loading_) {
    throw ScriptFailure(fmt::format("cannot {} during a {}", wish, loading_ ? "load" : "tick"));
  }
}

void ScriptedGame::tick(std::function<void()> scripts) {
  require_rest("tick");
  take(changing().schedule().planned() ? Result<>() : scene().start());
  shared_->scripts = std::move(scripts);
  const Result<> ticked = game_->simulation().tick();
  shared_->scripts = nullptr;
  if (const std::exception_ptr thrown = std::exchange(shared_->thrown, nullptr)) {
    std::rethrow_exception(thrown);
  }
  take(ticked);
}

void ScriptedGame::declare(const ComponentDeclaration& component) {
  take(game_->declare(component));
  shared_->scripted.insert(component.name);
  keep_journal_of(scene(), component.name);
}

void ScriptedGame::save(const Path& file, std::string scripts) {
  require_rest("save");
  take(game_->save(file, std::move(scripts)));
}

void ScriptedGame::load(const Path& file, const std::function<void(const std::string&)>& accept) {
  require_rest("load");
  std::ignore = changing();
  loading_ = true;
  std::exception_ptr thrown;
  const Result<> loaded = game_->load(file, [&](const std::string& scripts) -> Result<> {
    try {
      accept(scripts);
      return {};
    } catch (...) {
      thrown = std::current_exception();
      return fail("its scripts were refused");
    }
  });
  loading_ = false;
  if (thrown) {
    std::rethrow_exception(thrown);
  }
  take(loaded);
}

void ScriptedGame::reload(const std::vector<ComponentDeclaration>& components) {
  require_rest("reload");
  PlayerOrders orders = scene().resource<PlayerOrders>();
  const auto before = shared_->scripted;
  for (const ComponentDeclaration& component : components) {
    shared_->scripted.insert(component.name);
  }
  if (const Result<> reloaded = game_->reload(components); !reloaded) {
    shared_->scripted = before;
    take(reloaded);
  }
  std::erase_if(shared_->scripted,
                [&](const std::string& name) { return !scene().has_component_type(name); });
  scene().resource<PlayerOrders>() = std::move(orders);
}

bool ScriptedGame::take_edits() {
  require_rest("reload");
  PlayerOrders orders = scene().resource<PlayerOrders>();
  const bool edited = take(game_->take_edits());
  if (edited) {
    scene().resource<PlayerOrders>() = std::move(orders);
  }
  return edited;
}

}  // namespace sprawl
