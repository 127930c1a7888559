#include "controls/control.hpp"

#include <algorithm>
#include <array>

#include "core/nearest_name.hpp"

namespace sprawl {
namespace {

constexpr std::array<std::string_view, 6> axis_names{"left_trigger", "right_trigger", "stick_left",
                                                     "stick_right",  "stick_up",      "stick_down"};
constexpr std::string_view pad_prefix = "pad_";

template <class Button>
void add_all(std::vector<Control>& controls, int count = std::to_underlying(Button::count)) {
  for (int index = 0; index < count; ++index) {
    controls.emplace_back(static_cast<Button>(index));
  }
}

/// `skipped` is the length of the prefix that `name` lacks.
Result<Control> find_among(std::span<const Control> controls, std::string_view name,
                           std::string_view what, std::size_t skipped = 0) {
  std::vector<std::string> names;
  for (const Control control : controls) {
    if (names.emplace_back(name_of(control).substr(skipped)) == name) {
      return control;
    }
  }
  const std::vector<std::string_view> views(names.begin(), names.end());
  return fail("there is no {} '{}'{}", what, name, nearest_name(name, views));
}

Result<Control> key_named(std::string_view name) {
  std::vector<Control> controls;
  add_all<Key>(controls);
  add_all<MouseButton>(controls);
  return find_among(controls, name, "key");
}

Result<Control> pad_control_named(std::string_view name) {
  std::vector<Control> controls;
  add_all<PadButton>(controls);
  add_all<PadAxis>(controls, axis_names.size());
  return find_among(controls, name, "gamepad button", pad_prefix.size());
}

float travel_of(PadAxis axis, const GamepadState& pad) {
  const std::array travels{pad.left_trigger, pad.right_trigger, -pad.left_stick.x,
                           pad.left_stick.x, -pad.left_stick.y, pad.left_stick.y};
  return std::max(0.0F, past_dead_zone(travels[std::to_underlying(axis)]));
}

}  // namespace

std::string name_of(Control control) {
  if (const auto* key = std::get_if<Key>(&control)) {
    return std::string(button_name(*key));
  }
  if (const auto* button = std::get_if<MouseButton>(&control)) {
    return fmt::format("mouse_{}", button_name(*button));
  }
  const auto* axis = std::get_if<PadAxis>(&control);
  return fmt::format("{}{}", pad_prefix,
                     axis != nullptr ? axis_names[std::to_underlying(*axis)]
                                     : button_name(std::get<PadButton>(control)));
}

Result<Control> control_named(std::string_view name) {
  return name.starts_with(pad_prefix) ? pad_control_named(name.substr(pad_prefix.size()))
                                      : key_named(name);
}

Result<std::vector<Control>> controls_named(std::span<const std::string> keys,
                                            std::span<const std::string> pad) {
  std::vector<Control> controls;
  for (const auto& [names, find] : {std::pair{keys, &key_named}, {pad, &pad_control_named}}) {
    for (const std::string& name : names) {
      const Result<Control> control = find(name);
      SPRAWL_TRY(control);
      controls.push_back(*control);
    }
  }
  return controls;
}

float past_dead_zone(float axis) {
  constexpr float dead_zone = 0.12F;
  return std::copysign(std::max(0.0F, std::abs(axis) - dead_zone) / (1.0F - dead_zone), axis);
}

float travel_of(Control control, const InputState& devices) {
  if (const auto* axis = std::get_if<PadAxis>(&control)) {
    return travel_of(*axis, devices.gamepad);
  }
  const auto* key = std::get_if<Key>(&control);
  const auto* click = std::get_if<MouseButton>(&control);
  const bool held = key != nullptr     ? devices.keys.held(*key)
                    : click != nullptr ? devices.mouse.buttons.held(*click)
                                       : devices.gamepad.buttons.held(std::get<PadButton>(control));
  return held ? 1.0F : 0.0F;
}

bool was_tapped(Control control, const InputState& devices) {
  if (const auto* key = std::get_if<Key>(&control)) {
    return devices.keys.pressed(*key);
  }
  if (const auto* click = std::get_if<MouseButton>(&control)) {
    return devices.mouse.buttons.pressed(*click);
  }
  const auto* button = std::get_if<PadButton>(&control);
  return button != nullptr && devices.gamepad.buttons.pressed(*button);
}

std::optional<Control> first_touched(const InputState& devices, const GamepadState& before) {
  if (const std::optional<Key> key = devices.keys.any_pressed()) {
    return *key;
  }
  if (const std::optional<MouseButton> click = devices.mouse.buttons.any_pressed()) {
    return *click;
  }
  if (const std::optional<PadButton> button = devices.gamepad.buttons.any_pressed()) {
    return *button;
  }
  constexpr float half_way = 0.5F;
  for (std::size_t index = 0; index < axis_names.size(); ++index) {
    const auto axis = static_cast<PadAxis>(index);
    if (travel_of(axis, devices.gamepad) >= half_way && travel_of(axis, before) < half_way) {
      return axis;
    }
  }
  return std::nullopt;
}

}  // namespace sprawl
