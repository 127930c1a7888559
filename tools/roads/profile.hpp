// Solves the heights of the whole network: close to the land, no steeper than each road allows,
// one plane to a junction, and either level or well apart wherever two roads overlap.
#pragma once

#include "roads/profile_graph.hpp"

namespace sprawl {

/// One height for each sample. `land` holds the elevation at each.
[[nodiscard]] std::vector<float> solve_profile(ProfileGraph graph, std::vector<float> land,
                                               const RoadSettings& settings);

}  // namespace sprawl
