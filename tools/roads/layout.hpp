// The network seen from above: where junctions end and the stretches between them begin.
// Mapped nodes that are too close together for a stretch become one junction.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "map/map.hpp"
#include "roads/curves.hpp"
#include "roads/road_settings.hpp"

namespace sprawl {

/// Arrays of two hold the start, then the end.
struct Stretch {
  const Road* road = nullptr;
  Centreline line;
  std::array<int, 2> nodes{};
  std::array<int, 2> junctions{};
  std::array<double, 2> trims{};  ///< Metres of the line that lie within the junction.
  bool inner = false;             ///< Wholly within one junction.

  /// Turns a distance from one of the ends into one from the start.
  [[nodiscard]] double from_end(int end, double metres) const {
    return end == 0 ? metres : line.length() - metres;
  }
  [[nodiscard]] double mouth(int end) const { return from_end(end, trims[end]); }
  [[nodiscard]] DVec2 away_from(int end, double metres) const {
    return line.direction_at(from_end(end, metres)) * (end == 0 ? 1.0 : -1.0);
  }
  [[nodiscard]] int lanes_leaving(int end) const {
    return end == 0 ? road->lanes_forward : road->lanes_backward;
  }
  [[nodiscard]] int lanes_arriving(int end) const { return lanes_leaving(1 - end); }
};

struct Arm {
  int stretch = 0;
  int end = 0;
};

struct Junction {
  StableId id = 0;
  DVec2 place{};           ///< Of one of its nodes; decides which tile it belongs to.
  std::vector<Arm> arms;   ///< Clockwise seen from above.
  std::vector<int> inner;  ///< Stretches.
  /// A dead end, or the place where one road carries straight on as another of the same shape.
  bool has_no_area = false;
};

struct Layout {
  std::vector<Stretch> stretches;
  std::vector<Junction> junctions;
};

/// `roads` must outlive the layout. What is laid out at a place depends only on the roads nearby,
/// whatever their order.
[[nodiscard]] Layout lay_out(std::vector<const Road*> roads, const RoadSettings& settings);

}  // namespace sprawl
