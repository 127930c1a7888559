#include "roads/turns.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr double straight_on = 0.6;    // Radians that still count as no turn.
constexpr double sharpest_turn = 2.5;  // Radians; sharper ones are made only if there is no other.

std::vector<int> nodes_reachable(const Layout& layout, const Junction& junction, const Arm& from) {
  std::vector<int> nodes{layout.stretches[from.stretch].nodes[from.end]};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    for (const int inner : junction.inner) {
      const Stretch& stretch = layout.stretches[inner];
      for (const int end : {0, 1}) {
        if (stretch.nodes[end] == nodes[index] && stretch.lanes_leaving(end) > 0 &&
            !std::ranges::contains(nodes, stretch.nodes[1 - end])) {
          nodes.push_back(stretch.nodes[1 - end]);
        }
      }
    }
  }
  return nodes;
}

struct Exit {
  Arm arm;
  double turn = 0.0;  ///< Radians; positive towards the kerb.
};

DVec2 leaving_heading(const Station& mouth) {
  return -right_of(from_above(mouth.right));
}

/// From the one that turns most towards the kerb.
std::vector<Exit> exits_from(const Network& network, const Junction& junction, const Arm& from) {
  const std::vector<int> nodes = nodes_reachable(network.layout, junction, from);
  std::vector<Exit> exits;
  for (const Arm& to : junction.arms) {
    const Stretch& stretch = network.layout.stretches[to.stretch];
    if (&to != &from && stretch.lanes_leaving(to.end) > 0 &&
        std::ranges::contains(nodes, stretch.nodes[to.end])) {
      const double turn = turn_between(-leaving_heading(network.mouth_of(from)),
                                       leaving_heading(network.mouth_of(to)));
      exits.push_back({to, network.side == DrivingSide::right ? turn : -turn});
    }
  }
  const auto too_sharp = [](const Exit& exit) { return std::abs(exit.turn) > sharpest_turn; };
  if (!std::ranges::all_of(exits, too_sharp)) {
    std::erase_if(exits, too_sharp);
  }
  std::ranges::stable_sort(exits, std::greater{}, &Exit::turn);
  return exits;
}

Turn make_turn(const Network& network, const Junction& junction, Turn turn) {
  if (!junction.has_no_area) {
    const Station start = network.mouth_of(turn.from);
    const Station end = network.mouth_of(turn.to);
    turn.path = curve_between(
        from_above(start.at(-network.lane_offset(network.road_of(turn.from), turn.from_lane))),
        -leaving_heading(start),
        from_above(end.at(network.lane_offset(network.road_of(turn.to), turn.to_lane))),
        leaving_heading(end));
  }
  return turn;
}

}  // namespace

std::vector<Turn> find_turns(const Network& network, const Junction& junction) {
  std::vector<Turn> turns;
  for (const Arm& from : junction.arms) {
    const int lanes_in = network.layout.stretches[from.stretch].lanes_arriving(from.end);
    const std::vector<Exit> exits = exits_from(network, junction, from);
    if (lanes_in == 0 || exits.empty()) {
      continue;
    }
    // Every lane may take the straightest exit, so that none is a trap.
    const Exit& straightest =
        *std::ranges::min_element(exits, {}, [](const Exit& exit) { return std::abs(exit.turn); });
    for (const Exit& exit : exits) {
      const int lanes_out = network.layout.stretches[exit.arm.stretch].lanes_leaving(exit.arm.end);
      const bool is_turn = std::abs(exit.turn) > straight_on;
      const int nearest_lane =
          exit.turn > (&exit == &straightest ? 0.0 : straightest.turn) ? 0 : lanes_in - 1;
      for (int in = 0; in < lanes_in; ++in) {
        for (int out = 0; out < lanes_out; ++out) {
          const bool keeps_lane = std::min(in, lanes_out - 1) == std::min(out, lanes_in - 1);
          if ((&exit == &straightest && keeps_lane) ||
              (in == nearest_lane && (is_turn || &exit != &straightest))) {
            turns.push_back(make_turn(network, junction, {from, in, exit.arm, out}));
          }
        }
      }
    }
  }
  return turns;
}

}  // namespace sprawl
