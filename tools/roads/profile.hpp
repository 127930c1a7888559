// Solves the heights of the whole network: close to the land, no steeper than each road allows,
// one plane to a junction, and either level or well apart wherever two roads overlap.
#pragma once

#include <optional>

#include "roads/profile_graph.hpp"

namespace sprawl {

/// How far a road on the ground lies above the land for the sake of its grade, ramps left aside.
struct Stray {
  DVec2 place{};
  float metres = 0.0F;
};

struct Profile {
  std::vector<float> heights;  ///< One for each sample.
  std::vector<Stray> strays;
};

/// `land` holds the elevation at each sample, and `water`, if any, the level of the water there.
[[nodiscard]] Profile solve_profile(ProfileGraph graph, std::vector<float> land,
                                    const RoadSettings& settings,
                                    std::span<const std::optional<float>> water = {});

}  // namespace sprawl
