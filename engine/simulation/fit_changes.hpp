// Fits a save to components whose schemas have changed since it was made.
#pragma once

#include <set>

#include "simulation/world_memory.hpp"

namespace sprawl {

/// Drops the components and fields that the scene lacks, and values that a field no longer takes.
/// Returns a line for the user on each loss.
[[nodiscard]] std::set<std::string> fit_changes(WorldChanges& changes, const Scene& scene);

}  // namespace sprawl
