// What the actions mean to a driver.
#pragma once

#include "controls/actions.hpp"
#include "scene/players.hpp"

namespace sprawl {

[[nodiscard]] PlayerInput read_driving(const Actions& actions);

/// Radians to the left by which the driver turns the view.
[[nodiscard]] float read_glance(const Actions& actions, const GamepadState& pad);

}  // namespace sprawl
