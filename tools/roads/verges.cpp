#include "roads/verges.hpp"

#include <algorithm>
#include <utility>

#include "roads/tunnel_settings.hpp"

namespace sprawl {
namespace {

Verge verge_along(const Network& network, int stretch, int start_end) {
  const Road& road = *network.layout.stretches[stretch].road;
  Verge verge{.id = hash_pair(road.id, start_end),
              .road = &road,
              .ends = {verge_end(network, {stretch, start_end}, true),
                       verge_end(network, {stretch, 1 - start_end}, false)},
              .on_bridge = road.structure == Structure::bridge,
              .in_tunnel = is_tunnel(road)};
  const float width = verge.in_tunnel ? tunnel_settings.walkway : road.pavement_width;
  const double side = start_end == 0 ? 1.0 : -1.0;
  for (const Station& station : network.ribbons[stretch].stations) {
    verge.points.push_back({station.at(side * road.half_width()), side * from_above(station.right),
                            width, station.shapes});
  }
  if (start_end == 1) {
    std::ranges::reverse(verge.points);
  }
  return verge;
}

Verge verge_round_corner(const Network& network, std::size_t junction, std::size_t corner) {
  const std::vector<Arm>& arms = network.layout.junctions[junction].arms;
  const JunctionShape& shape = network.shapes[junction];
  const Arm& from = arms[(corner + 1) % arms.size()];
  const Arm& to = arms[corner];
  const std::vector<DVec2> kerb(shape.kerbs[corner].rbegin(), shape.kerbs[corner].rend());
  Verge verge{.id = hash_pair(network.layout.junctions[junction].id, corner),
              .road = &network.road_of(from),
              .ends = {verge_end(network, from, false), verge_end(network, to, true)},
              .on_bridge = shape.on_bridge,
              .in_tunnel = shape.in_tunnel,
              .at_junction = true};
  // A pavement goes round the corner, and ends there if the next road has none.
  std::array widths{verge.road->pavement_width, network.road_of(to).pavement_width};
  for (float& width : widths) {
    width = width > 0.0F ? width : std::max(widths[0], widths[1]);
    width = shape.in_tunnel ? tunnel_settings.walkway : width;
  }
  for (std::size_t index = 0; index < kerb.size(); ++index) {
    DVec2 outward = from_above(network.mouth_of(to).right);
    if (index == 0) {
      outward = -from_above(network.mouth_of(from).right);
    } else if (index + 1 < kerb.size()) {
      const DVec2 sum = glm::normalize(kerb[index] - kerb[index - 1]) +
                        glm::normalize(kerb[index + 1] - kerb[index]);
      outward = right_of(sum) / std::max(glm::length(sum), 0.5);
    }
    const float share = static_cast<float>(index) / static_cast<float>(kerb.size() - 1);
    verge.points.push_back(
        {shape.plane.lift(kerb[index]), outward, glm::mix(widths[0], widths[1], share)});
  }
  return verge;
}

/// Closes the side of a road that leads nowhere.
Verge verge_across_dead_end(const Network& network, const Arm& arm) {
  const Road& road = network.road_of(arm);
  const Station mouth = network.mouth_of(arm);
  const DVec2 beyond = right_of(from_above(mouth.right));
  if (is_tunnel(road)) {  // Its ends are mitred, to meet the walls.
    const DVec2 right = from_above(mouth.right);
    return {.road = &road,
            .in_tunnel = true,
            .at_junction = true,
            .points = {{mouth.at(-road.half_width()), beyond - right, tunnel_settings.walkway},
                       {mouth.at(road.half_width()), beyond + right, tunnel_settings.walkway}}};
  }
  return {
      .road = &road,
      .on_bridge = road.structure == Structure::bridge,
      .at_junction = true,
      .points = {{mouth.at(-road.half_width()), beyond}, {mouth.at(road.half_width()), beyond}}};
}

void pave(Verge& verge, const Surfaces& carriageways, const RoadSettings& settings) {
  constexpr double own_kerb =
      0.25;  // Metres left out of the test, since the kerb touches its road.
  std::vector<VergePoint>& points = verge.points;
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    const VergePoint& to = points[index + 1];
    VergePoint& from = points[index];
    const double height = (from.kerb.y + to.kerb.y) / 2.0;
    from.paved = from.width > own_kerb &&
                 !carriageways.obstructed_by(
                     strip_beside(from, to, {own_kerb, own_kerb}, {from.width, to.width}),
                     height - settings.deck_depth, height + 0.6, settings.headroom);
    from.shapes |= index > 0 && from.paved != points[index - 1].paved;
  }
}

}  // namespace

bool Verge::mostly_paved() const {
  return std::cmp_greater_equal(4 * std::ranges::count_if(points, &VergePoint::paved),
                                3 * (points.size() - 1));
}

StableId verge_end(const Network& network, const Arm& arm, bool on_right) {
  const Stretch& stretch = network.layout.stretches[arm.stretch];
  const Junction& junction = network.layout.junctions[stretch.junctions[arm.end]];
  if (junction.has_no_area) {  // One arm's right is the other's left.
    const bool first = junction.arms[0].stretch == arm.stretch && junction.arms[0].end == arm.end;
    return hash_pair(junction.id, first == on_right ? 1 : 0);
  }
  return hash_pair(hash_pair(stretch.road->id, arm.end), on_right ? 1 : 0);
}

DVec3 pavement_edge(const VergePoint& point, const RoadSettings& settings) {
  return point.out(point.width, settings.kerb_height + settings.pavement_fall * point.width);
}

std::array<DVec2, 4> strip_beside(const VergePoint& from, const VergePoint& to,
                                  std::array<double, 2> near, std::array<double, 2> far) {
  // Short of both ends, so that what the verge joins there is not taken for an overlap.
  const DVec2 inset = from_above(to.kerb - from.kerb) * 0.02;
  return {from_above(from.out(near[0])) + inset, from_above(from.out(far[0])) + inset,
          from_above(to.out(far[1])) - inset, from_above(to.out(near[1])) - inset};
}

std::vector<Verge> find_verges(const Network& network, const Surfaces& carriageways,
                               const Rect& area) {
  std::vector<Verge> verges;
  for (int index = 0; std::cmp_less(index, network.ribbons.size()); ++index) {
    const Stretch& stretch = network.layout.stretches[index];
    if (!stretch.inner && bounds_of(stretch.road->points).overlaps(area)) {
      verges.push_back(verge_along(network, index, 0));
      verges.push_back(verge_along(network, index, 1));
    }
  }
  for (std::size_t index = 0; index < network.shapes.size(); ++index) {
    const Junction& junction = network.layout.junctions[index];
    for (std::size_t corner = 0; corner < network.shapes[index].kerbs.size(); ++corner) {
      verges.push_back(verge_round_corner(network, index, corner));
    }
    if (junction.arms.size() == 1 && area.contains(junction.place)) {
      verges.push_back(verge_across_dead_end(network, junction.arms[0]));
    }
  }
  for (Verge& verge : verges) {
    pave(verge, carriageways, network.settings);
  }
  return verges;
}

std::vector<Facet> pavement_facets(std::span<const Verge> verges, const RoadSettings& settings) {
  std::vector<Facet> facets;
  for (const Verge& verge : verges) {
    const VergePoint* from = verge.points.data();
    for (const VergePoint& to : std::span(verge.points).subspan(1)) {
      if (to.shapes && from->paved) {
        facets.push_back(
            {.corners = {pavement_edge(*from, settings), pavement_edge(to, settings),
                         to.out(0.0, settings.kerb_height), from->out(0.0, settings.kerb_height)},
             .carriageway = false,
             .on_bridge = verge.on_bridge,
             .in_tunnel = verge.in_tunnel});
      }
      from = to.shapes ? &to : from;
    }
  }
  return facets;
}

}  // namespace sprawl
