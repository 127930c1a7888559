// The people who walk the pavements by themselves. Positions are in world metres.
#pragma once

#include <limits>
#include <vector>

#include "world/lanes.hpp"

namespace sprawl {

class Scene;

/// A person or a parked vehicle, in any tier. Near a player it is an entity with this id.
struct Resident {
  StableId id = 0;
  DVec3 position{};
};

/// All that are within `radius` metres of `centre`, seen from above, in any tier.
[[nodiscard]] std::vector<Resident> pedestrian_census(
    const Scene& scene, const DVec2& centre = {},
    double radius = std::numeric_limits<double>::infinity());

/// Whether someone near a player is on that crossing, or is stepping onto it.
[[nodiscard]] bool crossing_in_use(const Scene& scene, LaneId crossing);

/// Has a new person step out of a vehicle at `middle`, `aside` metres towards the pavement, and
/// walk off along it. Nobody does where there is no pavement, or the district has no people.
void add_passer_by(Scene& scene, const DVec3& middle, float aside);

/// The scene needs `add_characters` first, and `add_generators`. Any
/// `Transient` person that is not `Guided` or seated runs to a pavement, and joins the crowd.
void add_pedestrians(Scene& scene);

}  // namespace sprawl
