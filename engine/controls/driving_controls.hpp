// What the keyboard and the gamepad mean to a driver.
#pragma once

#include "platform/input.hpp"
#include "scene/players.hpp"

namespace sprawl {

/// Those that never reach the simulation as input. Toggles are true only in the frame of the press.
struct DrivingCommands {
  float glance = 0.0F;  ///< Radians to the left by which the view is turned.
  bool next_camera = false;
  bool toggle_autopilot = false;
  bool toggle_help = false;
  bool toggle_timings = false;
  bool toggle_fullscreen = false;
  bool quit = false;
};

/// A stick's or trigger's travel with its dead zone taken out, from -1 to 1.
[[nodiscard]] float past_dead_zone(float axis);

/// 1, -1, or 0 when both or neither are held.
[[nodiscard]] float key_axis(const InputState& devices, Key negative, Key positive);

[[nodiscard]] PlayerInput read_driving(const InputState& devices);
[[nodiscard]] DrivingCommands read_commands(const InputState& devices);

}  // namespace sprawl
