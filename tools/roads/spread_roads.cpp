#include "roads/spread_roads.hpp"

#include <algorithm>
#include <set>

namespace sprawl {
namespace {

using Overlap = ProfileGraph::Overlap;

/// A sample that should get `metres` further from another, in the direction `away`.
struct Push {
  int sample = 0;
  int other = 0;
  DVec2 away{};
  double metres = 0.0;
};

DVec2 direction_at(const ProfileGraph& graph, int sample) {
  return glm::normalize(graph.samples[graph.links[sample].front().to].place -
                        graph.samples[sample].place);
}

std::vector<Push> find_pushes(const ProfileGraph& graph, const RoadSettings& settings) {
  constexpr double widest_angle = 0.3;  // Its sine.
  constexpr double least_offset = 1.5;  // Metres. Nearer centrelines merge or cross.
  std::vector<Push> pushes;
  for (const Overlap& overlap : graph.overlaps) {
    const DVec2 start = graph.samples[overlap.before].place;
    const DVec2 ahead = glm::normalize(graph.samples[overlap.after].place - start);
    const double offset = glm::dot(right_of(ahead), graph.samples[overlap.sample].place - start);
    const double metres = overlap.depth + settings.median;
    if (overlap.meeting == ProfileGraph::Meeting::beside && overlap.depth > 0.0F &&
        overlap.in_tunnel[0] == overlap.in_tunnel[1] && std::abs(offset) > least_offset &&
        metres < 2.0 * settings.largest_shift &&
        std::abs(cross(ahead, direction_at(graph, overlap.sample))) < widest_angle) {
      pushes.push_back({overlap.sample, overlap.nearest(),
                        right_of(ahead) * std::copysign(1.0, offset), metres});
    }
  }
  return pushes;
}

/// The samples within a few links of any that is pushed.
std::set<int> samples_near(const ProfileGraph& graph, const std::vector<Push>& pushes) {
  constexpr int easing_links = 14;
  std::set<int> near;
  std::vector<int> edge;
  for (const Push& push : pushes) {
    edge.insert(edge.end(), {push.sample, push.other});
  }
  for (int step = 0; step <= easing_links; ++step) {
    for (const int sample : std::exchange(edge, {})) {
      if (near.insert(sample).second) {
        for (const ProfileGraph::Link& link : graph.links[sample]) {
          edge.push_back(link.to);
        }
      }
    }
  }
  return near;
}

}  // namespace

std::map<DVec2, DVec2, PointOrder> spread_roads(const ProfileGraph& graph,
                                                const RoadSettings& settings) {
  constexpr int pushing_rounds = 80;
  constexpr int easing_rounds = 3;
  const std::vector<Push> pushes = find_pushes(graph, settings);
  const std::set<int> near = samples_near(graph, pushes);
  std::vector<DVec2> shifts(graph.samples.size());
  for (int round = 0; round < pushing_rounds + easing_rounds; ++round) {
    for (const Push& push : std::span(pushes).first(round < pushing_rounds ? pushes.size() : 0)) {
      const double done = glm::dot(shifts[push.sample] - shifts[push.other], push.away);
      const DVec2 half = push.away * std::max(push.metres - done, 0.0) / 2.0;
      shifts[push.sample] += half;
      shifts[push.other] -= half;
    }
    for (const int sample : near) {
      DVec2& shift = shifts[sample];
      shift = glm::mix(shift, graph.between_neighbours(shifts, sample), 0.7);
      shift *= settings.largest_shift / std::max(glm::length(shift), settings.largest_shift);
    }
  }
  std::map<DVec2, DVec2, PointOrder> moves;
  for (const int sample : near) {
    const DVec2 place = graph.samples[sample].place;
    moves.emplace(place, glm::round((place + shifts[sample]) * 100.0) / 100.0);
  }
  return moves;
}

}  // namespace sprawl
