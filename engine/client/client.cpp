#include "client/client.hpp"

#include "characters/character.hpp"
#include "client/effect_player.hpp"
#include "client/sightings.hpp"
#include "controls/driving_controls.hpp"
#include "scene/scene.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

Result<> add_action(Actions& actions, const GameAction& action) {
  Result<std::vector<Control>> controls = controls_named(action.keys, action.pad);
  SPRAWL_TRY(controls);
  return actions.add(action.name, std::move(*controls));
}

InputState without(InputState devices, const InputUse& use) {
  if (use.keys) {
    const MouseState mouse = devices.mouse;
    devices = {};
    devices.mouse = mouse;
  }
  if (use.mouse) {
    devices.mouse = {};
  }
  return devices;
}

}  // namespace

Client::Client(std::shared_ptr<Game> game, PlayerId player, std::shared_ptr<Interface> interface,
               std::shared_ptr<Audio> audio)
    : game_(std::move(game)),
      player_(player),
      interface_(std::move(interface)),
      audio_(std::move(audio)),
      effects_(std::make_shared<EffectPlayer>(*game_)),
      camera_(player) {}

Result<> Client::load_actions() {
  Actions loaded;
  for (const GameAction& action : game_->file().actions) {
    if (const Result<> added = add_action(loaded, action); !added) {
      return fail("{}: {}", action.place, added.error().message);
    }
  }
  for (const InputAction& before : actions_.all()) {
    if (const Result<InputAction*> kept = loaded.find(before.name)) {
      **kept = {before.name, (*kept)->controls, before.enabled, before.strength};
    }
  }
  actions_ = std::move(loaded);
  return {};
}

InputUse Client::take_input(const InputState& devices, float seconds, Window& window) {
  // A pointer that turns the camera is hidden, and must not touch what lies under it.
  const InputUse use =
      interface_->update(without(devices, {.mouse = holds_mouse_}), seconds, &window);
  holds_mouse_ =
      camera_.takes_mouse() && !use.modal && (!paused || camera_.mode() == CameraMode::free);
  actions_.read(devices, {.keys = use.keys, .mouse = use.mouse});
  const InputState left = without(devices, {.mouse = use.mouse || !holds_mouse_, .keys = use.keys});
  camera_.steer(left, read_glance(actions_, left.gamepad), seconds);
  obey_actions(left.gamepad);
  return use;
}

Result<> Client::hold_only(std::span<const std::string> names) {
  std::vector<const InputAction*> held;
  for (const std::string& name : names) {
    const Result<InputAction*> action = actions_.find(name);
    SPRAWL_TRY(action);
    held.push_back(*action);
  }
  actions_.hold_only(held);
  camera_.steer({}, read_glance(actions_, {}), 0.0F);
  obey_actions({});
  return {};
}

void Client::obey_actions(const GamepadState& pad) {
  if (actions_[BuiltIn::camera].pressed) {
    camera_.step_preference();
  }
  Simulation& simulation = game_->simulation();
  const Character* walker =
      body() != no_entity ? simulation.scene().registry().try_get<Character>(body()) : nullptr;
  const bool flies = camera_.mode() == CameraMode::free;
  input_ = flies ? PlayerInput()
           : walker != nullptr
               ? read_walking(actions_, pad, walker->walk_speed / std::max(walker->run_speed, 0.1F))
               : read_driving(actions_);
  const bool toggles = actions_[BuiltIn::autopilot].pressed && walker == nullptr;
  if (simulation.autopilot(player_) == nullptr) {
    started_autopilot_ = false;
    if (toggles) {
      start_autopilot();
    }
  } else if (started_autopilot_ && (toggles || input_ != PlayerInput())) {
    simulation.set_autopilot(player_, false);
  }
  if (!flies) {
    add_shared_buttons(actions_, input_);
  }
  for (int bit = first_game_button; const InputAction& action : actions_.added()) {
    input_.hold(static_cast<Button>(bit++), action.held());
  }
  unsent_buttons_ = paused ? 0 : unsent_buttons_ | input_.buttons;
}

void Client::start_autopilot() {
  if (Simulation& simulation = game_->simulation(); simulation.scene().players().find(player_)) {
    simulation.set_autopilot(player_, true);
    started_autopilot_ = true;
  }
}

void Client::before_tick() {
  if (Player* player = game_->simulation().scene().players().find(player_)) {
    player->input = input_;
    player->input.buttons |= std::exchange(unsent_buttons_, 0);
    player->input.aim_along(camera_.aim(game_->simulation()));
  }
}

void Client::after_tick() {
  const Simulation& simulation = game_->simulation();
  const Scene& scene = simulation.scene();
  if (body() != no_entity && scene.has<Vehicle>(body())) {
    metres_driven_ += glm::length(scene.get<Vehicle>(body()).velocity) * tick_seconds;
  }
  camera_.tick(simulation);
  if (heard_generation_ != game_->generation()) {
    place_camera();
  }
  effects_->tick(*game_, camera_.view(), *audio_);
  audio_->tick(simulation);
}

void Client::let_go() {
  if (Player* player = game_->simulation().scene().players().find(player_)) {
    player->input = {.yaw_steps = player->input.yaw_steps,
                     .pitch_steps = player->input.pitch_steps};
  }
}

const Camera& Client::place_camera() {
  const Simulation& simulation = game_->simulation();
  if (std::exchange(heard_generation_, game_->generation()) != game_->generation()) {
    audio_->set_world(game_->world());
  }
  const Camera& view = camera_.place(simulation, fraction);
  audio_->listen(simulation, {view.position, view.rotation, camera_.carrier(simulation.scene())});
  return view;
}

void Client::paint(bool complete) {
  const Scene& scene = game_->simulation().scene();
  MapSubject subject{game_->world(), camera_.view().position,
                     camera_.view().rotation * Vec3(0.0F, 0.0F, -1.0F), complete};
  if (body() != no_entity) {
    const Pose pose = chassis_pose(scene, body(), fraction);
    subject.position = scene.origin() + DVec3(pose.position);
    subject.forward = scene.has<Character>(body()) ? subject.forward : pose.forward();
  }
  interface_->paint(subject);
}

bool Client::offers(const InputAction& action) {
  const Scene& scene = game_->simulation().scene();
  if (const Player* player = scene.players().find(player_); !offers_all_ && body() != no_entity) {
    const ComponentType* weapon = scene.component_type("sprawl.weapon");
    offers_all_ = is_aimed(scene, body()) || character_of(scene, *player) != no_entity ||
                  (weapon != nullptr &&
                   std::ranges::any_of(scene.transforms().subtree(body()), [&](Entity node) {
                     return weapon->storage->contains(node);
                   }));
  }
  const auto index = &action - actions_.all().data();
  return !action.name.empty() && (offers_all_ || index < std::to_underlying(BuiltIn::jump) ||
                                  index >= std::to_underlying(BuiltIn::count));
}

Entity Client::body() const {
  const Scene& scene = game_->simulation().scene();
  const Player* player = scene.players().find(player_);
  return player != nullptr && scene.alive(player->body) ? player->body : no_entity;
}

}  // namespace sprawl
