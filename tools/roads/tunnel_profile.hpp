// The steps of the profile that take tunnels under the land.
#pragma once

#include <optional>

#include "roads/profile_graph.hpp"

namespace sprawl {

/// Tunnels ignore the land, and run evenly from portal to portal.
void span_tunnels(const ProfileGraph& graph, std::vector<float>& heights);

/// What lies over each sample.
struct Overburden {
  std::span<const float> land;
  std::span<const std::optional<float>> water;  ///< May be empty.
};

/// Lowers tunnels under the land, the water and the roads in `apart`, and with them the roads that
/// lead to their portals. Junctions in the open give only a little, and bridges not at all.
void sink_tunnels(const ProfileGraph& graph, std::span<const ProfileGraph::Overlap> apart,
                  const Overburden& over, float clearance, std::vector<float>& heights);

}  // namespace sprawl
