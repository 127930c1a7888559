// One player's view of a game: controls, camera, interface and sound. It needs no window or GPU,
// and knows nothing of Python. See docs/client.md.
#pragma once

#include "audio/audio.hpp"
#include "client/player_camera.hpp"
#include "controls/actions.hpp"
#include "game/game.hpp"
#include "ui/interface.hpp"

namespace sprawl {

class EffectPlayer;

/// A frame is `take_input`; then `before_tick` and `after_tick` round each tick that is due; then
/// `place_camera`. It follows the game to each new simulation by itself.
class Client {
 public:
  Client(std::shared_ptr<Game> game, PlayerId player, std::shared_ptr<Interface> interface,
         std::shared_ptr<Audio> audio);

  /// Goes back to the built-in actions and those of `game.xml`, with their default controls. A
  /// failure changes nothing.
  [[nodiscard]] Result<> load_actions();

  /// The interface gets it first, and the actions get what is left.
  InputUse take_input(const InputState& devices, float seconds, Window& window);
  /// Instead of `take_input`, where there are no devices.
  [[nodiscard]] Result<> hold_only(std::span<const std::string> names);
  /// Unlike one that the server has started, this autopilot gives way to the driver.
  void start_autopilot();

  /// Gives the player the controls' input, with any button that was tapped since the last tick.
  void before_tick();
  void after_tick();
  /// Takes the player's hands off the controls, until the next `before_tick`.
  void let_go();
  /// Moves the ears too.
  const Camera& place_camera();
  /// Adds the interface to its canvas. `complete` waits for all of a minimap.
  void paint(bool complete);

  [[nodiscard]] Game& game() const { return *game_; }
  [[nodiscard]] PlayerId player() const { return player_; }
  /// `no_entity` if the player has none, or has left.
  [[nodiscard]] Entity body() const;
  [[nodiscard]] Actions& actions() { return actions_; }
  /// Those of people and weapons are kept from a game's lists and handlers until it has used one.
  [[nodiscard]] bool offers(const InputAction& action);
  [[nodiscard]] PlayerCamera& camera() { return camera_; }
  /// Whether the mouse turns the camera, and not the pointer.
  [[nodiscard]] bool holds_mouse() const { return holds_mouse_; }
  [[nodiscard]] Interface& interface() { return *interface_; }
  [[nodiscard]] const std::shared_ptr<Audio>& audio() const { return audio_; }
  [[nodiscard]] EffectPlayer& effects() const { return *effects_; }
  [[nodiscard]] double metres_driven() const { return metres_driven_; }

  bool paused = false;    ///< Buttons that are tapped meanwhile never reach the simulation.
  double pace = 1.0;      ///< Seconds of the game to a real one; it keeps step with a server.
  float fraction = 1.0F;  ///< How far the frame is between the last two ticks.

 private:
  void obey_actions(const GamepadState& pad);

  std::shared_ptr<Game> game_;
  PlayerId player_;
  std::shared_ptr<Interface> interface_;
  std::shared_ptr<Audio> audio_;
  std::shared_ptr<EffectPlayer> effects_;
  std::optional<std::uint64_t> heard_generation_;
  Actions actions_;
  PlayerCamera camera_;
  PlayerInput input_;
  std::uint32_t unsent_buttons_ = 0;
  bool started_autopilot_ = false;
  bool offers_all_ = false;
  bool holds_mouse_ = false;
  double metres_driven_ = 0.0;
};

}  // namespace sprawl
