// Turns the nodes of a vehicle's wheels.
#pragma once

#include <span>

#include "vehicles/vehicle_plan.hpp"

namespace sprawl {

/// `hubs` are in the chassis's space, and `angles` are the radians that each has rolled.
void pose_wheels(Scene& scene, Entity vehicle, const VehiclePlan& plan,
                 const std::array<BodyPose, wheel_count>& hubs, std::span<const float> angles);

}  // namespace sprawl
