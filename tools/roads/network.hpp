// The laid-out roads in three dimensions: a ribbon for each stretch and a plane for each junction,
// which share the points where they meet.
#pragma once

#include "roads/layout.hpp"

namespace sprawl {

/// A cross-section of a ribbon.
struct Station {
  DVec3 centre{};
  DVec3 right{};       ///< To the point one metre to the right; longer at a bend.
  double along = 0.0;  ///< Metres from the start of the road.
  bool shapes = true;  ///< False if it lies straight between its neighbours.

  [[nodiscard]] DVec3 at(double metres_right) const { return centre + right * metres_right; }
};

struct Ribbon {
  std::vector<Station> stations;    ///< A few metres apart; none for an inner stretch.
  std::array<bool, 2> crossings{};  ///< Whether a zebra crossing lies at the start, and the end.
};

/// A way for vehicles across a junction. Lanes are counted from the kerb.
struct Turn {
  Arm from;
  int from_lane = 0;
  Arm to;
  int to_lane = 0;
  std::vector<DVec2> path;  ///< Empty where the junction has no area.
};

struct JunctionShape {
  Plane plane;
  Polygons surface;
  std::vector<std::vector<DVec2>> kerbs;  ///< From each arm to the next one.
  std::vector<Turn> turns;
  bool on_bridge = false;
  bool in_tunnel = false;
};

/// `ribbons` and `shapes` run beside the layout's stretches and junctions.
struct Network {
  RoadSettings settings;
  DrivingSide side = DrivingSide::right;
  Layout layout;
  std::vector<Ribbon> ribbons;
  std::vector<JunctionShape> shapes;

  [[nodiscard]] const Road& road_of(const Arm& arm) const {
    return *layout.stretches[arm.stretch].road;
  }
  /// Its `right` is that of someone who leaves the junction.
  [[nodiscard]] Station mouth_of(const Arm& arm) const {
    const std::vector<Station>& stations = ribbons[arm.stretch].stations;
    Station mouth = arm.end == 0 ? stations.front() : stations.back();
    mouth.right *= arm.end == 0 ? 1.0 : -1.0;
    return mouth;
  }
  /// Metres to the driver's right of the road's centre.
  [[nodiscard]] double lane_offset(const Road& road, int from_kerb) const {
    return (side == DrivingSide::right ? 1.0 : -1.0) *
           (road.half_width() - (from_kerb + 0.5) * road.lane_width);
  }
};

/// Only junctions within `area` get a surface, kerbs and turns.
[[nodiscard]] Network make_network(std::vector<const Road*> roads, DrivingSide side,
                                   const Rect& area);

}  // namespace sprawl
