// Decides which of a map's tunnels can be opened.
#pragma once

#include <optional>
#include <set>

#include "roads/profile_graph.hpp"

namespace sprawl {

/// Moves to `closed` the tunnels in `unsound`, and then each that traffic could not enter or leave.
void close_tunnels(std::vector<Road>& roads, const std::set<StableId>& unsound,
                   std::vector<Road>& closed);

/// For each sample, the level of the water that it lies in or beside. Looks only near tunnels.
[[nodiscard]] std::vector<std::optional<float>> water_levels(const Map& map,
                                                             const ProfileGraph& graph);

/// The tunnels that `heights` leave too steep, open to water, or in the way of another road.
[[nodiscard]] std::set<StableId> unsound_tunnels(const Layout& layout, const ProfileGraph& graph,
                                                 std::span<const float> heights,
                                                 std::span<const std::optional<float>> water);

}  // namespace sprawl
