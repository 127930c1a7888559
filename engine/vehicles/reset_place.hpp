// Finds where to set a stranded vehicle down.
#pragma once

#include "vehicles/cars.hpp"

namespace sprawl {

class RoadGraph;

/// A lane within `reach` metres, or else where it was last safe. One that was made where it is
/// stranded, as by a load, knows no such place, and gets the nearest dry ground or open water.
[[nodiscard]] Stance reset_place(const PhysicsWorld& physics, const Cars::Entry& live,
                                 RoadGraph& roads, float reach);

}  // namespace sprawl
