// Where vehicles are, for cameras, lamps, maps and traces.
#pragma once

#include "simulation/simulation.hpp"
#include "vehicles/vehicle_plan.hpp"

namespace sprawl {

/// Null for what is no vehicle.
[[nodiscard]] const VehiclePlan* plan_of(const Scene& scene, Entity entity);
/// Between the last two ticks. That of a car has -Z ahead, whatever its model's axes.
[[nodiscard]] Pose chassis_pose(const Scene& scene, Entity entity, float fraction);

struct Sighting {
  StableId id = 0;
  DVec3 position{};  ///< World metres.
  Vec3 up{};
  bool is_player = false;
  std::string_view kind;  ///< That of a vehicle, or "pedestrian".
};

/// With the people on foot. The player's body comes first, even before a tick has listed it.
/// `radius` is in metres.
[[nodiscard]] std::vector<Sighting> vehicles_near(const Simulation& simulation, PlayerId player,
                                                  float radius);

}  // namespace sprawl
