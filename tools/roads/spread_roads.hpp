// Nudges apart roads that run side by side and overlap. A map gives centrelines, and widths are
// mostly guessed, so narrow dual carriageways and slip roads often do.
#pragma once

#include <map>

#include "roads/profile_graph.hpp"

namespace sprawl {

/// Where each point of a road should move to, to the centimetre. Those that stay are left out.
[[nodiscard]] std::map<DVec2, DVec2, PointOrder> spread_roads(const ProfileGraph& graph,
                                                              const RoadSettings& settings);

}  // namespace sprawl
