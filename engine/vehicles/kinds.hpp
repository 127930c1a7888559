// What a motorcycle, a tank and a boat add to a car's driving. Each is called once before a step,
// and may change the controls that `Car::decide` has given.
#pragma once

#include "vehicles/cars.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {

/// Radians to the right.
[[nodiscard]] float lean_of(const Quat& rotation);

/// Leans it into its turn, or onto its stand. With no rider and no stand, it falls.
void balance(Scene& scene, const Cars::Entry& motorcycle, bool ridden, ChassisControls& controls);

/// Turns the steering into a speed for each track.
void steer_tracks(Scene& scene, const Cars::Entry& tank, bool has_pedal, bool has_power,
                  ChassisControls& controls);

/// Floats, drives and steers it. `power` runs from -1, astern, to 1.
void sail(Scene& scene, const Cars::Entry& boat, float power, bool held);

/// Wakes the boats that are near enough to a player to ride the waves.
void stir_boats(Scene& scene, Cars& cars);

/// Metres, from a place relative to the scene's origin.
[[nodiscard]] float distance_to_players(const Scene& scene, const Vec3& place);

}  // namespace sprawl
