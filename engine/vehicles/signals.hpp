// What a vehicle's state does as time passes: lamps, alarms, and the repair of tracks.
#pragma once

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// For the brake lamps and the reversing lamps. It costs little while nothing changes.
void show_pedals(Scene& scene, Entity vehicle, bool braking, bool reversing);

[[nodiscard]] bool headlamps_lit(const Scene& scene, Entity vehicle);

void add_vehicle_signals(Scene& scene);

}  // namespace sprawl
