// Has the loading thread build the hulls and read the rigs that a sector's entities will need,
// which would otherwise hold up the tick on which it wakes.
#pragma once

#include "simulation/sector_stream.hpp"

namespace sprawl {

class Scene;

/// The scene's resources must outlive the result.
[[nodiscard]] SectorSource reading_ahead(SectorSource source, Scene& scene);

}  // namespace sprawl
