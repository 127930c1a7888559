// The steps of a tick for vehicles, in the order in which they run.
#pragma once

#include "vehicles/cars.hpp"

namespace sprawl {

class RoadGraph;

/// Makes real the guided vehicles that a real one or a heavy body is about to hit.
void release_struck_vehicles(Scene& scene, Cars& cars);
/// Gives each real vehicle that is awake the input of its player, or of its `Controls`, or none.
void drive_cars(Cars& cars, Scene& scene, RoadGraph& roads);
/// Has the body of each guided vehicle reach its entity's pose in the coming step.
void lead_guided_vehicles(Scene& scene);
/// Brings the entities to where the step has left their vehicles.
void report_cars(Cars& cars, const PhysicsWorld& physics, Scene& scene);
void turn_turrets(Scene& scene);
/// Puts the vehicles and bodies that have fallen through the ground back on top of it.
void catch_fallen(Scene& scene);

}  // namespace sprawl
