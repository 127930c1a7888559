// The builder: turns a map into a world's source folder, and a source folder into its cache.
#pragma once

#include "core/files.hpp"
#include "core/jobs.hpp"
#include "map/map.hpp"

namespace sprawl {

/// Prepares the map's roads, writes the source into `folder`, and cooks it.
[[nodiscard]] Result<> build_world(Map map, const Path& folder, Jobs& jobs);

/// Cooks what is missing, stale or damaged in the cache. The result does not depend on the number
/// of threads, and several processes may cook one world at once. Gives the number of
/// sectors whose part of the map was cooked.
[[nodiscard]] Result<std::size_t> cook_world(const Path& folder, Jobs& jobs);

}  // namespace sprawl
