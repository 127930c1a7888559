// The edges of the carriageways, and where they have room for a pavement.
#pragma once

#include "roads/surfaces.hpp"

namespace sprawl {

struct VergePoint {
  DVec3 kerb{};
  DVec2 outward{};     ///< One metre away from the carriageway; longer at a bend.
  float width = 0.0F;  ///< Of the pavement, in metres.
  bool shapes = true;  ///< False if it can be skipped.
  bool paved = false;  ///< Whether a pavement runs from here to the next point.

  [[nodiscard]] DVec3 out(double metres, double up = 0.0) const {
    return kerb + at_height(outward * metres, up);
  }
};

/// Runs with the carriageway on its left.
struct Verge {
  StableId id = 0;
  const Road* road = nullptr;      ///< At a junction, that of the arm where it starts.
  std::array<StableId, 2> ends{};  ///< Name the places where verges meet.
  bool on_bridge = false;
  bool in_tunnel = false;  ///< Its pavement is then a narrow walkway, which crowds do not use.
  bool at_junction = false;
  std::vector<VergePoint> points;

  [[nodiscard]] bool mostly_paved() const;
};

/// The place at the mouth of `arm`, on the right or left of someone who leaves the junction.
[[nodiscard]] StableId verge_end(const Network& network, const Arm& arm, bool on_right);

/// The outer edge of the pavement.
[[nodiscard]] DVec3 pavement_edge(const VergePoint& point, const RoadSettings& settings);

/// The ground between two distances outward from the kerb, from one point to the next.
[[nodiscard]] std::array<DVec2, 4> strip_beside(const VergePoint& from, const VergePoint& to,
                                                std::array<double, 2> near,
                                                std::array<double, 2> far);

[[nodiscard]] std::vector<Verge> find_verges(const Network& network, const Surfaces& carriageways,
                                             const Rect& area);

[[nodiscard]] std::vector<Facet> pavement_facets(std::span<const Verge> verges,
                                                 const RoadSettings& settings);

}  // namespace sprawl
