#include "roads/tunnel_profile.hpp"

#include <algorithm>
#include <utility>

#include "roads/height_rules.hpp"
#include "roads/tunnel_settings.hpp"

namespace sprawl {
namespace {

using Heights = std::vector<float>;
using Link = ProfileGraph::Link;
using Overlap = ProfileGraph::Overlap;

std::vector<int> samples_in(const ProfileGraph& graph, bool tunnels) {
  std::vector<int> found;
  for (int sample = 0; std::cmp_less(sample, graph.samples.size()); ++sample) {
    if (graph.samples[sample].in_tunnel == tunnels) {
      found.push_back(sample);
    }
  }
  return found;
}

std::optional<float> water_at(const Overburden& over, int sample) {
  return over.water.empty() ? std::nullopt : over.water[sample];
}

/// The upper sample, then the lower.
std::pair<int, int> stacked(const Overlap& overlap) {
  return overlap.above > 0 ? std::pair(overlap.sample, overlap.nearest())
                           : std::pair(overlap.nearest(), overlap.sample);
}

/// The lowest that each sample can go, if junctions in the open sink by `give` metres at most.
Heights floors_for(const ProfileGraph& graph, std::span<const Overlap> apart,
                   const Overburden& over, const Heights& heights, float give) {
  constexpr float deepest_cutting = 9.0F;  // Metres.
  constexpr float freeboard = 1.0F;
  const std::vector<int> in_the_open = samples_in(graph, false);
  Heights floors(heights.size(), -1e4F);
  for (const int sample : in_the_open) {
    const auto roads = std::ranges::count_if(graph.links[sample],
                                             [](const Link& link) { return link.length > 0.0F; });
    floors[sample] = heights[sample] - (roads > 2 ? give : deepest_cutting);
    if (graph.samples[sample].on_bridge) {
      floors[sample] = heights[sample];
    } else if (const std::optional<float> level = water_at(over, sample)) {
      floors[sample] = std::clamp(*level + freeboard, floors[sample], heights[sample]);
    }
  }
  for (const Overlap& overlap : apart) {
    if (const int upper = stacked(overlap).first; !graph.samples[upper].in_tunnel) {
      floors[upper] = heights[upper];
    }
  }
  raise_around(graph, floors, in_the_open, &Link::largest_drop);
  return floors;
}

/// Lowers whatever lies too high for the grades from the samples in `changed`.
void lower_around(const ProfileGraph& graph, Heights& heights, std::span<const int> changed) {
  std::ranges::transform(heights, heights.begin(), std::negate{});
  raise_around(graph, heights, changed, &Link::largest_drop);
  std::ranges::transform(heights, heights.begin(), std::negate{});
}

}  // namespace

void span_tunnels(const ProfileGraph& graph, std::vector<float>& heights) {
  constexpr int rounds = 1500;
  constexpr float overshoot = 1.95F;  // Successive over-relaxation.
  const std::vector<int> in_tunnels = samples_in(graph, true);
  for (int round = 0; round < rounds; ++round) {
    for (const int sample : in_tunnels) {
      heights[sample] += overshoot * (graph.between_neighbours(heights, sample) - heights[sample]);
    }
  }
}

void sink_tunnels(const ProfileGraph& graph, std::span<const Overlap> apart, const Overburden& over,
                  float clearance, std::vector<float>& heights) {
  constexpr int most_storeys = 3;  // Of tunnels under one another.
  constexpr TunnelSettings settings = tunnel_settings;
  const std::vector<int> in_tunnels = samples_in(graph, true);
  if (in_tunnels.empty()) {
    return;
  }
  const Heights easy = floors_for(graph, apart, over, heights, settings.junction_give);
  const Heights hard = floors_for(graph, apart, over, heights, settings.most_junction_give);
  Heights to_portal(heights.size(), 0.0F);  // Negative metres.
  for (const int sample : in_tunnels) {
    to_portal[sample] = -1e4F;
  }
  raise_around(graph, to_portal, samples_in(graph, false), &Link::length);

  const auto lower = [&](int sample, float wanted, const Heights& floors) {
    heights[sample] = std::min(heights[sample], std::max(wanted, floors[sample]));
  };
  for (const int sample : in_tunnels) {
    const float depth =
        std::min(settings.depth, settings.portal_depth - to_portal[sample] * settings.deepening);
    // A tunnel that runs along a shore, well above the water, stays there.
    const std::optional<float> level = water_at(over, sample);
    if (level && over.land[sample] - depth < *level + 1.0F) {
      lower(sample, *level - settings.water_depth - settings.depth, hard);
    } else {
      lower(sample, over.land[sample] - depth, easy);
    }
  }
  lower_around(graph, heights, in_tunnels);
  for (int storey = 0; storey < most_storeys; ++storey) {
    std::vector<int> changed;
    for (const Overlap& overlap : apart) {
      if (const auto [upper, under] = stacked(overlap); overlap.has_tunnel()) {
        lower(under, heights[upper] - clearance, hard);
        changed.push_back(under);
      }
    }
    lower_around(graph, heights, changed);
  }
}

}  // namespace sprawl
