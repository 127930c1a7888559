// A game as Python holds it: what scripts may do to it when, and their turn in its tick.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <stdexcept>

#include "game/game.hpp"
#include "scene/scene.hpp"

namespace sprawl {

/// Becomes `sprawl.DestroyedError`.
struct EntityGone : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A resource: how far scripts have read the scene's events.
struct ScriptInboxes {
  std::uint64_t triggers = 0;
  std::uint64_t contacts = 0;
  std::uint64_t events = 0;
  std::multiset<std::string> sent;  ///< By scripts, which have heard them already.
};

/// Every failure is thrown, as something that Python raises.
class ScriptedGame {
 public:
  explicit ScriptedGame(GameOptions options);

  [[nodiscard]] Game& game() const { return *game_; }
  [[nodiscard]] const std::shared_ptr<Game>& shared() const { return game_; }

  /// For reading.
  [[nodiscard]] Scene& scene() const { return game_->simulation().scene(); }
  /// For a change, which a client may not make.
  [[nodiscard]] Scene& changing() const;
  /// Throws unless there is a world.
  [[nodiscard]] const CookedWorld& world() const;

  [[nodiscard]] Entity entity(StableId id) const;
  [[nodiscard]] Player& player(std::uint32_t number) const;
  [[nodiscard]] const ComponentType& type(std::string_view name) const;
  /// Whether it is a behaviour's, which no system of the engine watches.
  [[nodiscard]] bool is_scripted(const ComponentType& type) const;

  /// Calls `scripts` after physics. What that throws comes out when the tick has ended.
  void tick(std::function<void()> scripts);
  [[nodiscard]] bool in_tick() const { return static_cast<bool>(shared_->scripts); }

  void declare(const ComponentDeclaration& component);
  void save(const Path& file, std::string scripts);
  void load(const Path& file, const std::function<void(const std::string&)>& accept);
  void reload(const std::vector<ComponentDeclaration>& components);
  [[nodiscard]] bool take_edits();

  bool read_only = false;

 private:
  /// With the game's scenes, which may outlive this.
  struct Shared {
    std::function<void()> scripts;  ///< During a tick.
    std::exception_ptr thrown;
    std::set<std::string, std::less<>> scripted;
  };

  static void prepare(Scene& scene, const std::shared_ptr<Shared>& shared);
  void require_rest(std::string_view wish) const;

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::shared_ptr<Game> game_;
  bool loading_ = false;
};

}  // namespace sprawl
