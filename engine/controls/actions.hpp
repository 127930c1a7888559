// Named buttons: what each is bound to, and how far it is down in this frame.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "controls/control.hpp"

namespace sprawl {

/// The first actions of every set, in its order. Those up to `right` may be partly down.
enum class BuiltIn : std::uint8_t {
  throttle,
  brake,
  left,
  right,
  handbrake,
  reset,
  look_back,
  camera,
  autopilot,
  menu,
  console,
  // From here on, a game may have its own of the same name, which then stands in for it.
  jump,
  sprint,
  walk,
  enter,
  aim,
  fire,
  count
};

struct InputAction {
  std::string name;
  std::vector<Control> controls;
  bool enabled = true;

  float strength = 0.0F;  ///< From 0 to 1.
  bool pressed = false;   ///< It went down in this frame.
  bool spent = false;     ///< The interface took its press, so it counts as up until it is let go.

  [[nodiscard]] bool held() const { return strength > 0.0F; }
};

/// The devices that something else has the use of in a frame.
struct TakenDevices {
  bool keys = false;  ///< The keyboard and the gamepad.
  bool mouse = false;
};

class Actions {
 public:
  /// The built-in ones, with their default controls.
  Actions();

  /// Adds one of a game's own, and takes its controls from the built-in actions.
  [[nodiscard]] Result<> add(const std::string& name, std::vector<Control> controls);

  /// Call it once a frame. `menu` and `console` work whatever is taken.
  void read(const InputState& devices, TakenDevices taken = {});
  /// Instead of `read`, where there are no devices: these are down, and the others up.
  void hold_only(std::span<const InputAction* const> held);

  /// An error names the nearest.
  [[nodiscard]] Result<InputAction*> find(std::string_view name);
  [[nodiscard]] const InputAction& operator[](BuiltIn action) const;
  /// One that a game has replaced has no name.
  [[nodiscard]] std::span<const InputAction> all() const { return actions_; }
  /// In the order of adding.
  [[nodiscard]] std::span<const InputAction> added() const {
    return all().subspan(std::to_underlying(BuiltIn::count));
  }

 private:
  std::vector<InputAction> actions_;
  std::map<BuiltIn, std::size_t> stand_ins_;
};

}  // namespace sprawl
