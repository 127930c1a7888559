// The points of all roads as one graph, with everything that ties their heights together.
#pragma once

#include "core/jobs.hpp"
#include "roads/layout.hpp"

namespace sprawl {

struct ProfileGraph {
  struct Sample {
    DVec2 place{};
    bool on_bridge = true;  ///< False if any road on the ground has it.
  };
  struct Link {
    int to = 0;
    float length = 0.0F;        ///< Metres.
    float largest_rise = 0.0F;  ///< Metres, up or down.
  };
  /// A sample whose carriageway overlaps another, between two of that one's samples.
  struct Overlap {
    int sample = 0;
    int before = 0;
    int after = 0;
    float share = 0.0F;    ///< 0 at `before` and 1 at `after`.
    int above = 0;         ///< 1 if the map puts the sample's road higher, -1 if lower, else 0.
    bool crosses = false;  ///< The centrelines cross here.
  };

  std::vector<Sample> samples;
  std::vector<std::vector<Link>> links;            ///< For each sample.
  std::vector<std::vector<int>> stretch_samples;   ///< One for each point of the road.
  std::vector<std::vector<int>> junction_samples;  ///< Those that must share a plane.
  std::vector<Overlap> overlaps;
};

[[nodiscard]] ProfileGraph make_profile_graph(const Layout& layout, const RoadSettings& settings,
                                              Jobs& jobs);

}  // namespace sprawl
