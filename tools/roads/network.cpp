#include "roads/network.hpp"

#include <algorithm>
#include <utility>

#include "roads/tunnel_settings.hpp"
#include "roads/turns.hpp"

namespace sprawl {
namespace {

Plane plane_of(const Layout& layout, const Junction& junction, const RoadSettings& settings) {
  std::vector<DVec3> points;
  for (const Arm& arm : junction.arms) {
    const Stretch& stretch = layout.stretches[arm.stretch];
    points.push_back(stretch.line.point_at(stretch.mouth(arm.end)));
  }
  return points.empty() ? Plane{} : fit_plane(points, 2.0 * settings.steepest_junction);
}

bool has_crossing(const Network& network, const Stretch& stretch, int end) {
  const Junction& junction = network.layout.junctions[stretch.junctions[end]];
  const auto streets = std::ranges::count_if(
      junction.arms, [&](const Arm& arm) { return network.road_of(arm).pavement_width > 0.0F; });
  return streets >= 3 && stretch.road->pavement_width > 0.0F &&
         stretch.mouth(1) - stretch.mouth(0) > 4.0 * network.settings.crossing_width;
}

/// The direction of the road at a mouth; at a joint, the one that both roads share.
DVec2 mouth_direction(const Layout& layout, int index, int end) {
  const Stretch& stretch = layout.stretches[index];
  DVec2 away = stretch.away_from(end, stretch.trims[end]);
  if (const Junction& junction = layout.junctions[stretch.junctions[end]]; junction.has_no_area) {
    for (const Arm& arm : junction.arms) {
      if (arm.stretch != index || arm.end != end) {
        away = glm::normalize(away - layout.stretches[arm.stretch].away_from(arm.end, 0.0));
      }
    }
  }
  return end == 0 ? away : -away;
}

std::vector<Station> place_stations(const Network& network, int index, const Ribbon& ribbon) {
  constexpr double widest_gap = 4.0;  // Metres.
  const Stretch& stretch = network.layout.stretches[index];
  const double mouth_gap = std::max(1.0, stretch.road->half_width() / 3.0);
  std::array<double, 2> limits{stretch.mouth(0), stretch.mouth(1)};
  limits[0] += ribbon.crossings[0] ? network.settings.crossing_width : 0.0;
  limits[1] -= ribbon.crossings[1] ? network.settings.crossing_width : 0.0;

  std::vector<double> marks{stretch.mouth(0), limits[0]};
  for (const double along : stretch.line.point_distances()) {
    if (along > limits[0] + mouth_gap && along < limits[1] - mouth_gap) {
      marks.push_back(along);
    }
  }
  marks.insert(marks.end(), {limits[1], stretch.mouth(1)});
  marks.erase(std::ranges::unique(marks).begin(), marks.end());

  std::vector<Station> corners;
  corners.reserve(marks.size());
  for (const double along : marks) {
    corners.push_back({.centre = stretch.line.point_at(along), .along = along});
  }
  const auto heading = [&](std::size_t from) {
    return glm::normalize(from_above(corners[from + 1].centre - corners[from].centre));
  };
  corners.front().right = at_height(right_of(mouth_direction(network.layout, index, 0)), 0.0);
  corners.back().right = at_height(right_of(mouth_direction(network.layout, index, 1)), 0.0);
  for (std::size_t corner = 1; corner + 1 < corners.size(); ++corner) {
    const DVec2 sum = heading(corner - 1) + heading(corner);
    corners[corner].right = at_height(right_of(sum) * 2.0 / std::max(glm::dot(sum, sum), 2.0), 0.0);
  }

  std::vector<Station> stations{corners.front()};
  for (std::size_t corner = 1; corner < corners.size(); ++corner) {
    const Station& from = corners[corner - 1];
    const Station& to = corners[corner];
    const double steps = std::ceil((to.along - from.along) / widest_gap);
    for (int step = 1; step < steps; ++step) {
      const double share = step / steps;
      stations.push_back({glm::mix(from.centre, to.centre, share),
                          glm::mix(from.right, to.right, share),
                          glm::mix(from.along, to.along, share), step % 8 == 0});
    }
    stations.push_back(to);
  }
  return stations;
}

/// Bends and tilts one end of a ribbon into its junction's plane.
void meet_plane(std::vector<Station>& stations, int end, const Plane& plane, double levelling) {
  constexpr double invisible = 0.005;  // Metres.
  const Station mouth = end == 0 ? stations.front() : stations.back();
  const double rise = plane.height_at(from_above(mouth.centre)) - mouth.centre.y;
  const double tilt = glm::dot(plane.gradient, from_above(mouth.right)) - mouth.right.y;
  const double reach = std::min(levelling, stations.back().along - stations.front().along);
  bool was_moved = false;
  for (std::size_t step = 0; step < stations.size(); ++step) {
    Station& station = stations[end == 0 ? step : stations.size() - 1 - step];
    const double weight = std::max(0.0, 1.0 - std::abs(station.along - mouth.along) / reach);
    station.centre.y += rise * weight;
    station.right.y += tilt * weight;
    station.shapes |= was_moved;
    was_moved = (std::abs(rise) + 3.0 * std::abs(tilt)) * weight > invisible;
  }
}

Ribbon make_ribbon(const Network& network, int index) {
  const Stretch& stretch = network.layout.stretches[index];
  Ribbon ribbon;
  if (stretch.inner) {
    return ribbon;
  }
  ribbon.crossings = {has_crossing(network, stretch, 0), has_crossing(network, stretch, 1)};
  ribbon.stations = place_stations(network, index, ribbon);
  for (const int end : {0, 1}) {
    if (const int junction = stretch.junctions[end];
        !network.layout.junctions[junction].has_no_area) {
      meet_plane(ribbon.stations, end, network.shapes[junction].plane, network.settings.levelling);
    }
  }
  return ribbon;
}

/// Ground under each turn that the outline misses, as it can in a merged junction.
Polygons missing_ground(const Network& network, const JunctionShape& shape) {
  constexpr double half_width = 1.2;  // Metres that must lie on the surface.
  Polygons patches;
  const auto on_surface = [&](const DVec2& point) {
    return std::ranges::any_of(shape.surface,
                               [&](const Polygon& part) { return contains(part, point); });
  };
  for (const Turn& turn : shape.turns) {
    for (std::size_t index = 0; index + 1 < turn.path.size(); ++index) {
      const DVec2 start = turn.path[index];
      const DVec2 end = turn.path[index + 1];
      const DVec2 ahead = glm::normalize(end - start);
      const DVec2 across = right_of(ahead);
      if (std::ranges::any_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
            const DVec2 point = glm::mix(start, end, share);
            return !on_surface(point + across * half_width) ||
                   !on_surface(point - across * half_width);
          })) {
        const DVec2 side = across * std::max(1.5, network.road_of(turn.from).lane_width / 2.0);
        const DVec2 back = start - ahead * (index == 0 ? 0.0 : 0.5);
        const DVec2 front = end + ahead * (index + 2 == turn.path.size() ? 0.0 : 0.5);
        patches.push_back({{back - side, front - side, front + side, back + side}});
      }
    }
  }
  return patches;
}

void shape_junction(const Network& network, const Junction& junction, JunctionShape& shape) {
  shape.turns = find_turns(network, junction);
  if (junction.has_no_area || junction.arms.size() < 2) {
    return;
  }
  Polygon outline;
  for (std::size_t index = 0; index < junction.arms.size(); ++index) {
    const Arm& from = junction.arms[index];
    const Arm& to = junction.arms[(index + 1) % junction.arms.size()];
    const Station start = network.mouth_of(from);
    const Station end = network.mouth_of(to);
    shape.kerbs.push_back(curve_between(
        from_above(start.at(network.road_of(from).half_width())), right_of(from_above(start.right)),
        from_above(end.at(-network.road_of(to).half_width())), -right_of(from_above(end.right))));
    outline.outer.append_range(shape.kerbs.back());
  }
  shape.surface = repaired(outline);
  if (Polygons patches = missing_ground(network, shape); !patches.empty()) {
    patches.append_range(shape.surface);
    shape.surface = united(patches);
  }
}

}  // namespace

Network make_network(std::vector<const Road*> roads, DrivingSide side, const Rect& area) {
  Network network{.side = side};
  network.layout = lay_out(std::move(roads), network.settings);
  for (const Junction& junction : network.layout.junctions) {
    const auto bridges = std::ranges::count_if(junction.arms, [&](const Arm& arm) {
      return network.road_of(arm).structure == Structure::bridge;
    });
    const bool in_tunnel = std::ranges::all_of(
        junction.arms, [&](const Arm& arm) { return is_tunnel(network.road_of(arm)); });
    network.shapes.push_back({.plane = plane_of(network.layout, junction, network.settings),
                              .on_bridge = std::cmp_equal(bridges, junction.arms.size()),
                              .in_tunnel = in_tunnel});
  }
  for (int index = 0; std::cmp_less(index, network.layout.stretches.size()); ++index) {
    network.ribbons.push_back(make_ribbon(network, index));
  }
  for (std::size_t index = 0; index < network.shapes.size(); ++index) {
    if (const Junction& junction = network.layout.junctions[index]; area.contains(junction.place)) {
      shape_junction(network, junction, network.shapes[index]);
    }
  }
  return network;
}

}  // namespace sprawl
