// Finds the junctions of a tile, and decides which have lights, and in what phases.
#include <algorithm>
#include <numeric>

#include "population/traffic/streets.hpp"

namespace sprawl::traffic {
namespace {

constexpr float in_line = 0.75F;         ///< The cosine of the angle between roads of one phase.
constexpr float behind_crossing = 4.0F;  ///< Metres from the junction to the stop line.

/// The lanes that enter a junction from one road.
struct Approach {
  Vec2 heading{};
  RoadClass road_class = RoadClass::service;
  std::vector<Link*> turns;

  [[nodiscard]] bool goes_straight() const {
    return std::ranges::any_of(turns,
                               [](const Link* link) { return std::abs(link->turn) < straight_on; });
  }
};

/// Junction lanes belong together if they meet, start together or pass over one crossing.
std::vector<std::vector<Link*>> junctions_of(StreetTile& tile) {
  std::vector<std::size_t> leaders(tile.links.size());
  std::ranges::iota(leaders, 0U);
  const auto leader_of = [&](const Link* link) {
    auto index = static_cast<std::size_t>(link - tile.links.data());
    while (leaders[index] != index) {
      index = leaders[index] = leaders[leaders[index]];
    }
    return index;
  };
  std::unordered_map<std::uint64_t, const Link*> first_with;
  for (const Link& link : tile.links) {
    const auto unite = [&](const Link* other) { leaders[leader_of(other)] = leader_of(&link); };
    const auto share = [&](std::uint64_t key) {
      unite(first_with.try_emplace(key, &link).first->second);
    };
    if (link.in_junction) {
      const DVec3 start = link.lane.point(0);
      share(hash_bytes(std::as_bytes(std::span(&start, 1))));
      std::ranges::for_each(link.conflicts, unite, &Link::Conflict::link);
      std::ranges::for_each(link.crossings, [&](const Crossing* over) { share(over->id.key); });
    }
  }
  std::vector<std::vector<Link*>> junctions(tile.links.size());
  for (Link& link : tile.links) {
    if (link.in_junction) {
      junctions[leader_of(&link)].push_back(&link);
    }
  }
  std::erase_if(junctions, [](const auto& turns) { return turns.empty(); });
  return junctions;
}

/// The most important first.
std::vector<Approach> approaches_of(const std::vector<Link*>& turns) {
  std::vector<Approach> approaches;
  for (Link* link : turns) {
    auto found = std::ranges::find(approaches, link->lane->road, [](const Approach& approach) {
      return approach.turns.front()->lane->road;
    });
    if (found == approaches.end()) {
      found = approaches.insert(found, {glm::normalize(from_above(link->lane.direction_at(0.0F))),
                                        link->lane->road_class});
    }
    found->turns.push_back(link);
  }
  std::ranges::stable_sort(approaches, {}, &Approach::road_class);
  return approaches;
}

/// Approaches that face each other, or run side by side, share a phase.
std::vector<std::vector<const Approach*>> phases_of(const std::vector<Approach>& approaches) {
  std::vector<std::vector<const Approach*>> phases;
  for (const Approach& approach : approaches) {
    auto found = std::ranges::find_if(phases, [&](const auto& phase) {
      return std::abs(glm::dot(phase.front()->heading, approach.heading)) > in_line;
    });
    if (found == phases.end()) {
      found = phases.size() < Signal::most_phases ? phases.emplace(found) : found - 1;
    }
    found->push_back(&approach);
  }
  return phases;
}

/// Where two main roads meet, or a street crosses a major one. A merge, as at a roundabout, and the
/// mouth of a side street have none.
bool needs_lights(const std::vector<std::vector<const Approach*>>& phases, std::size_t approaches) {
  if (phases.size() < 2) {
    return false;
  }
  const Approach& major = *phases[0].front();
  const Approach& minor = *phases[1].front();
  const bool crossroads = major.goes_straight() && minor.goes_straight() &&
                          std::abs(glm::dot(major.heading, minor.heading)) < 0.5F;
  return major.road_class != RoadClass::motorway &&
         (minor.road_class <= RoadClass::tertiary
              ? crossroads || approaches > 2
              : crossroads && minor.road_class == RoadClass::residential &&
                    major.road_class <= RoadClass::secondary);
}

/// People walk while only cars that turn into their road have green. Those give way to them.
void plan_crossings(const std::vector<Link*>& turns, RoadGraph& graph) {
  unsigned all_phases = 0;
  for (const Link* link : turns) {
    all_phases |= link->lights.own;
  }
  for (Link* link : turns) {
    for (Crossing* crossing : link->crossings) {
      const std::optional<LaneView> lane = graph.lane(crossing->id);
      const bool at_entry = lane && (*lane)->road == link->lane->road;
      link->setback = at_entry ? behind_crossing : link->setback;
      if (!crossing->walk.signal) {
        crossing->walk = {link->lights.signal, static_cast<std::uint8_t>(all_phases)};
      }
      if (at_entry || std::abs(link->turn) < straight_on) {
        crossing->walk.own &= ~link->lights.own;
      }
    }
  }
}

}  // namespace

void plan_signals(StreetTile& tile, RoadGraph& graph) {
  for (const std::vector<Link*>& turns : junctions_of(tile)) {
    const std::vector<Approach> approaches = approaches_of(turns);
    const auto phases = phases_of(approaches);
    if (needs_lights(phases, approaches.size())) {
      const auto signal = std::make_shared<Signal>();
      for (std::size_t phase = 0; phase < phases.size(); ++phase) {
        for (const Approach* approach : phases[phase]) {
          for (Link* link : approach->turns) {
            link->lights = {signal, static_cast<std::uint8_t>(1U << phase)};
          }
        }
      }
    }
    plan_crossings(turns, graph);
  }
}

}  // namespace sprawl::traffic
