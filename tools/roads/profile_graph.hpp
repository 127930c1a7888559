// The points of all roads as one graph, with everything that ties their heights together.
#pragma once

#include "core/jobs.hpp"
#include "roads/layout.hpp"

namespace sprawl {

struct ProfileGraph {
  struct Sample {
    DVec2 place{};
    bool on_bridge = true;  ///< False if any road on the ground has it.
    bool in_tunnel = true;  ///< False if any road in the open has it.
  };
  struct Link {
    int to = 0;
    float length = 0.0F;        ///< Metres; zero if it is no piece of road.
    float largest_drop = 0.0F;  ///< Metres by which `to` may lie lower.
  };
  /// From the most certain to the least.
  enum class Meeting : std::uint8_t {
    merging,   ///< The roads join nearby, so they must be level whatever the map's layers say.
    crossing,  ///< The centrelines cross, on different layers.
    beside,
  };
  /// A sample whose carriageway overlaps another, between two of that one's samples.
  struct Overlap {
    int sample = 0;
    int before = 0;
    int after = 0;
    float share = 0.0F;  ///< 0 at `before` and 1 at `after`.
    int above = 0;       ///< 1 if the map puts the sample's road higher, -1 if lower, else 0.
    /// Metres by which the carriageways overlap. Negative where only a tunnel's sides are in the
    /// way.
    float depth = 0.0F;
    Meeting meeting = Meeting::beside;
    std::array<int, 2> stretches{};   ///< The sample's, and the other.
    std::array<bool, 2> in_tunnel{};  ///< Likewise.

    [[nodiscard]] bool has_tunnel() const { return in_tunnel[0] || in_tunnel[1]; }
    [[nodiscard]] int nearest() const { return share < 0.5F ? before : after; }
  };

  std::vector<Sample> samples;
  std::vector<std::vector<Link>> links;            ///< For each sample.
  std::vector<std::vector<int>> stretch_samples;   ///< One for each point of the road.
  std::vector<std::vector<int>> junction_samples;  ///< Those that must share a plane.
  std::vector<Overlap> overlaps;

  /// What a sample's value would be on the straight line between its neighbours along the roads.
  template <class Value>
  [[nodiscard]] Value between_neighbours(const std::vector<Value>& values, int sample) const {
    Value sum{};
    Value weights{};
    for (const Link& link : links[sample]) {
      if (link.length > 0.0F) {
        sum += values[link.to] / Value(link.length);
        weights += Value(1.0F / link.length);
      }
    }
    return sum / weights;
  }
};

[[nodiscard]] ProfileGraph make_profile_graph(const Layout& layout, const RoadSettings& settings,
                                              Jobs& jobs);

}  // namespace sprawl
