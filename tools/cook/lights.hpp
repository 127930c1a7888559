// Finds what shines in a sector's finished look.
#pragma once

#include "world/light_tile.hpp"

namespace sprawl {

/// A flat face of `Surface::lamp` is a light if its last `detail` gives a reach in metres, and it
/// stays on by day if the one before gives a glow. Shopfronts and ground floors' windows are too.
[[nodiscard]] SectorLights find_lights(const SectorLook& look);

}  // namespace sprawl
