// Plans a vehicle from what its prefab made, for one that play has left unfit to be measured.
#pragma once

#include "scene/records.hpp"
#include "vehicles/vehicle_plan.hpp"

namespace sprawl {

enum class Handling : std::uint8_t { present, original };

/// Whether its prefab gave that node a `Vehicle` or any handling.
[[nodiscard]] bool made_as_vehicle(const TreeRecord& original, StableId id);

/// `original` holds `root`. The plan's wheels are those of the prefab's nodes that are still there.
[[nodiscard]] Result<VehiclePlan> plan_as_made(Scene& scene, Entity root,
                                               const TreeRecord& original, Handling handling);

}  // namespace sprawl
