// Cars as entities: the systems that make, drive and reset them.
#pragma once

#include <map>

#include "vehicles/autopilot.hpp"
#include "vehicles/cars.hpp"

namespace sprawl {

/// The resource that says whose inputs an autopilot decides.
using Autopilots = std::map<PlayerId, Autopilot>;

/// What a game's rules have told a player's car.
struct Orders {
  bool frozen = false;          ///< The controls are ignored, and the car is held.
  std::deque<DVec3> waypoints;  ///< For the autopilot. Call `forget_course` after a change.
};
/// A resource.
using PlayerOrders = std::map<PlayerId, Orders>;

/// Has the player's autopilot, if it is on, plan anew.
void forget_course(Scene& scene, PlayerId player);

/// The scene needs `add_physics` first, and a `RoadGraph` resource.
Cars& add_vehicles(Scene& scene);

}  // namespace sprawl
