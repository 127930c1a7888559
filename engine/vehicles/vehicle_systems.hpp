// Cars as entities: the systems that make, drive and reset them.
#pragma once

#include <map>

#include "vehicles/autopilot.hpp"
#include "vehicles/cars.hpp"

namespace sprawl {

/// The resource that says whose inputs an autopilot decides.
using Autopilots = std::map<PlayerId, Autopilot>;

/// The scene needs `add_physics` first, and a `RoadGraph` resource.
Cars& add_vehicles(Scene& scene);

}  // namespace sprawl
