// What a vehicle's state does as time passes: lamps, alarms, and the repair of tracks.
#pragma once

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// For the brake lamps and the reversing lamps. It costs little while nothing changes.
void show_pedals(Scene& scene, Entity vehicle, bool braking, bool reversing);

/// The bits of `LampGlow` that it shows.
[[nodiscard]] std::uint8_t lamp_bits(const Scene& scene, Entity vehicle);

void add_vehicle_signals(Scene& scene);

}  // namespace sprawl
