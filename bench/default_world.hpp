// The default city, for the workloads that need a real world.
#pragma once

#include "game/game_folders.hpp"
#include "simulation/simulation.hpp"
#include "world/cooked_world.hpp"

namespace sprawl::bench {

inline Result<WorldSource> open_default_city() {
  return default_city().and_then(CookedWorld::open).and_then(WorldSource::from);
}

}  // namespace sprawl::bench
