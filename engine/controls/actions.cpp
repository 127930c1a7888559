#include "controls/actions.hpp"

#include <algorithm>

#include "core/nearest_name.hpp"

namespace sprawl {

Actions::Actions()
    : actions_{{"throttle", {Key::w, Key::up, PadAxis::right_trigger}},
               {"brake", {Key::s, Key::down, PadAxis::left_trigger}},
               {"left", {Key::a, Key::left, PadAxis::stick_left}},
               {"right", {Key::d, Key::right, PadAxis::stick_right}},
               {"handbrake", {Key::space, PadButton::south}},
               {"reset", {Key::r, PadButton::north}},
               {"look_back", {Key::b, PadButton::east}},
               {"camera", {Key::c, PadButton::back}},
               {"autopilot", {Key::p, PadButton::west}},
               {"menu", {Key::escape, PadButton::start}},
               {"console", {Key::grave}},
               {"jump", {Key::space, PadButton::south}},
               {"sprint", {Key::shift, PadButton::left_stick}},
               {"walk", {Key::control}},
               {"enter", {Key::f, PadButton::right_stick}},
               {"aim", {MouseButton::right, PadButton::left_shoulder}},
               {"fire", {MouseButton::left, PadButton::right_shoulder}}} {}

const InputAction& Actions::operator[](BuiltIn action) const {
  const auto stand_in = stand_ins_.find(action);
  return actions_[stand_in != stand_ins_.end() ? stand_in->second : std::to_underlying(action)];
}

Result<> Actions::add(const std::string& name, std::vector<Control> controls) {
  for (auto index = std::to_underlying(BuiltIn::jump); index < std::to_underlying(BuiltIn::count);
       ++index) {
    if (actions_[index].name == name) {
      actions_[index] = {};
      stand_ins_[static_cast<BuiltIn>(index)] = actions_.size();
    }
  }
  if (find(name)) {
    return fail("there is already an action '{}'", name);
  }
  for (InputAction& built_in : std::span(actions_).first(std::to_underlying(BuiltIn::count))) {
    std::erase_if(built_in.controls,
                  [&](Control control) { return std::ranges::contains(controls, control); });
  }
  actions_.push_back({name, std::move(controls)});
  return {};
}

void Actions::read(const InputState& devices, TakenDevices taken) {
  for (InputAction& action : actions_) {
    const bool always = &action == &(*this)[BuiltIn::menu] || &action == &(*this)[BuiltIn::console];
    float free = 0.0F;
    bool lost = false;
    bool tapped = false;
    for (const Control control : action.controls) {
      const float travel = travel_of(control, devices);
      if (!always && (std::holds_alternative<MouseButton>(control) ? taken.mouse : taken.keys)) {
        lost |= travel > 0.0F;
      } else {
        free = std::max(free, travel);
        tapped |= was_tapped(control, devices);
      }
    }
    // A pedal that is down as a menu closes should count at once.
    const bool is_button = &action > &(*this)[BuiltIn::right];
    action.spent = is_button && (lost || (action.spent && free > 0.0F && !tapped));
    const bool was_held = action.held();
    action.strength = action.enabled && !action.spent ? free : 0.0F;
    action.pressed = action.held() && (tapped || !was_held);
  }
}

void Actions::hold_only(std::span<const InputAction* const> held) {
  for (InputAction& action : actions_) {
    const bool down = action.enabled && std::ranges::contains(held, &action);
    action.pressed = down && !action.held();
    action.strength = down ? 1.0F : 0.0F;
  }
}

Result<InputAction*> Actions::find(std::string_view name) {
  const auto found = std::ranges::find(actions_, name, &InputAction::name);
  if (found != actions_.end() && !name.empty()) {
    return &*found;
  }
  std::vector<std::string_view> names;
  names.reserve(actions_.size());
  for (const InputAction& action : actions_) {
    names.push_back(action.name);
  }
  return fail("there is no action '{}'{}", name, nearest_name(name, names));
}

}  // namespace sprawl
