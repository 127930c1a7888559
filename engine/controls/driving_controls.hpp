// What the actions mean to a driver, and to someone on foot.
#pragma once

#include "controls/actions.hpp"
#include "scene/players.hpp"

namespace sprawl {

[[nodiscard]] PlayerInput read_driving(const Actions& actions);

/// `walk_share` is a walk's speed over a run's.
[[nodiscard]] PlayerInput read_walking(const Actions& actions, const GamepadState& pad,
                                       float walk_share);

/// Adds the buttons that count both in a vehicle and on foot.
void add_shared_buttons(const Actions& actions, PlayerInput& input);

/// Radians to the left by which the driver turns the view.
[[nodiscard]] float read_glance(const Actions& actions, const GamepadState& pad);

}  // namespace sprawl
