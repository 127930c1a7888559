// Cuts a sector's mesh into parts that are small enough to be hidden one by one.
#pragma once

#include "assets/mesh.hpp"

namespace sprawl {

/// Between them the clusters have every triangle of every level, in its order. The mesh has no
/// skin and no imported materials. An empty one has no clusters.
[[nodiscard]] std::vector<Mesh> clusters_of(const Mesh& mesh);

}  // namespace sprawl
