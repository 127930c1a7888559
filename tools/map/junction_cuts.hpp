// Makes roads meet at the junctions that hand edits ask for. It goes by place, not by id, so a
// junction outlasts a new import of the map.
#pragma once

#include <span>

#include "map/map.hpp"

namespace sprawl {

/// Cuts each road that passes within 3 m of a junction, and about at its height, and moves the new
/// ends onto the junction. The first piece keeps the road's id.
void cut_at_junctions(std::vector<Road>& roads, std::span<const DVec3> junctions);

}  // namespace sprawl
