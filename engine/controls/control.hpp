// One thing that a player can press: a key, a button, a trigger, or one way of a stick.
#pragma once

#include <span>
#include <variant>

#include "core/error.hpp"
#include "platform/input.hpp"

namespace sprawl {

/// The stick is the left one.
enum class PadAxis { left_trigger, right_trigger, stick_left, stick_right, stick_up, stick_down };

using Control = std::variant<Key, MouseButton, PadButton, PadAxis>;

/// Files hold these, so they never change: "w", "mouse_left", "pad_south", "pad_left_trigger".
[[nodiscard]] std::string name_of(Control control);
/// An error names the nearest.
[[nodiscard]] Result<Control> control_named(std::string_view name);
/// The names in `pad` lack their "pad_".
[[nodiscard]] Result<std::vector<Control>> controls_named(std::span<const std::string> keys,
                                                          std::span<const std::string> pad);

/// A stick's or trigger's travel with its dead zone taken out, from -1 to 1.
[[nodiscard]] float past_dead_zone(float axis);
/// From 0 to 1.
[[nodiscard]] float travel_of(Control control, const InputState& devices);
/// Whether a key or a button went down since the last poll.
[[nodiscard]] bool was_tapped(Control control, const InputState& devices);
/// A control that has just gone down. `before` is the gamepad of the poll before.
[[nodiscard]] std::optional<Control> first_touched(const InputState& devices,
                                                   const GamepadState& before);

}  // namespace sprawl
