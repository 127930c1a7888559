#include "roads/tubes.hpp"

#include <algorithm>
#include <utility>

namespace sprawl {
namespace {

constexpr double deepest = 100.0;  // Metres from a portal, beyond which no daylight is left.

/// Metres from each junction to the nearest portal.
std::vector<double> junction_depths(const Network& network) {
  std::vector<double> depths;
  depths.reserve(network.shapes.size());
  for (const JunctionShape& shape : network.shapes) {
    depths.push_back(shape.in_tunnel ? deepest : 0.0);
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Stretch& stretch : network.layout.stretches) {
      for (const int end : {0, 1}) {
        const double through =
            depths[stretch.junctions[1 - end]] + stretch.mouth(1) - stretch.mouth(0);
        if (double& depth = depths[stretch.junctions[end]]; !stretch.inner && through < depth) {
          depth = through;
          changed = true;
        }
      }
    }
  }
  return depths;
}

DVec3 centre_at(std::span<const Station> stations, double along) {
  const auto to = std::ranges::lower_bound(stations.begin() + 1, stations.end() - 1, along, {},
                                           &Station::along);
  const Station& from = *(to - 1);
  return glm::mix(from.centre, to->centre, (along - from.along) / (to->along - from.along));
}

float inner_half_width(const Road& road) {
  return road.half_width() + tunnel_settings.walkway + static_cast<float>(tunnel_settings.wall / 2);
}

void add_spans(const Stretch& stretch, std::span<const Station> stations,
               std::span<const double> depths, std::vector<TubeSpan>& spans) {
  const double first = stations.front().along;
  const double last = stations.back().along;
  const auto depth_at = [&](double along) {
    return std::min({depths[stretch.junctions[0]] + along - first,
                     depths[stretch.junctions[1]] + last - along, deepest});
  };
  // With two at least, a short tube has its deepest place between them.
  const int count =
      std::max(2, static_cast<int>(std::ceil((last - first) / tunnel_settings.lamp_spacing)));
  for (int index = 0; index < count; ++index) {
    const double from = glm::mix(first, last, 1.0 * index / count);
    const double to = glm::mix(first, last, (index + 1.0) / count);
    TubeSpan span{centre_at(stations, from), centre_at(stations, to),
                  Vec2(depth_at(from), depth_at(to)), inner_half_width(*stretch.road)};
    const DVec2 middle = from_above(centre_at(stations, (from + to) / 2.0));
    span.half_width += static_cast<float>(
        distance_to_segment(from_above(span.start), from_above(span.end), middle));
    spans.push_back(span);
  }
}

/// From the middle of a junction to each mouth, wide enough to hold its corners.
void add_junction_spans(const Network& network, std::size_t index, double depth,
                        std::vector<TubeSpan>& spans) {
  const JunctionShape& shape = network.shapes[index];
  for (const Arm& arm : network.layout.junctions[index].arms) {
    const DVec3 mouth = network.mouth_of(arm).centre;
    if (glm::distance(mouth, shape.plane.origin) > 0.5) {
      spans.push_back({shape.plane.origin, mouth, Vec2(static_cast<float>(depth)),
                       inner_half_width(network.road_of(arm)) +
                           static_cast<float>(network.settings.corner_radius)});
    }
  }
}

std::vector<Facet> floors_of(const Surfaces& surfaces, std::span<const Verge> verges) {
  std::vector<Facet> floors;
  std::ranges::copy_if(surfaces.all(), std::back_inserter(floors),
                       [](const Facet& facet) { return facet.in_tunnel && facet.carriageway; });
  for (const Verge& verge : verges) {
    const VergePoint* from = verge.points.data();
    for (const VergePoint& to : std::span(verge.points).subspan(1)) {
      if (verge.in_tunnel && to.shapes) {
        floors.push_back(
            {.corners = {from->out(from->width), to.out(to.width), to.kerb, from->kerb},
             .carriageway = false,
             .in_tunnel = true});
        from = &to;
      }
    }
  }
  return floors;
}

/// The highest that earth may be heaped at a place without spilling on a road in the open.
double room_for_earth(const Surfaces& surfaces, const DVec2& place) {
  constexpr double shoulder = 2.0;  // Metres.
  constexpr double reach = 10.0;
  double highest = std::numeric_limits<double>::max();
  surfaces.any(Rect{place, place}.grown(reach), [&](const Facet& facet) {
    const std::span<const DVec3> outline = facet.outline();
    const bool over = facet.overlaps(std::array{place});
    for (std::size_t corner = 0; !facet.in_tunnel && corner < outline.size(); ++corner) {
      const DVec3& from = outline[corner];
      const DVec3& to = outline[(corner + 1) % outline.size()];
      const DVec3 nearest = glm::mix(
          from, to, std::clamp(share_along(from_above(from), from_above(to), place), 0.0, 1.0));
      const double away = glm::distance(from_above(nearest), place);
      if (over || away < reach) {
        const double beyond = over ? 0.0 : std::max(away - shoulder, 0.0);
        highest = std::min(highest, nearest.y + beyond * tunnel_settings.cutting_slope);
      }
    }
    return false;
  });
  return highest;
}

}  // namespace

Tubes find_tubes(const Network& network, const Surfaces& surfaces, std::span<const Verge> verges) {
  Tubes tubes{.floors = Surfaces(floors_of(surfaces, verges))};
  if (tubes.floors.all().empty()) {
    return tubes;
  }
  const std::vector<double> depths = junction_depths(network);
  for (int index = 0; std::cmp_less(index, network.ribbons.size()); ++index) {
    const Stretch& stretch = network.layout.stretches[index];
    if (!is_tunnel(*stretch.road) || stretch.inner) {
      continue;
    }
    add_spans(stretch, network.ribbons[index].stations, depths, tubes.spans);
    for (const Arm arm : {Arm{index, 0}, Arm{index, 1}}) {
      if (!network.shapes[stretch.junctions[arm.end]].in_tunnel) {
        tubes.portals.push_back({stretch.road,
                                 network.mouth_of(arm),
                                 stretch.lanes_leaving(arm.end),
                                 {verge_end(network, arm, false), verge_end(network, arm, true)}});
      }
    }
  }
  for (std::size_t index = 0; index < network.shapes.size(); ++index) {
    if (network.shapes[index].in_tunnel && !network.shapes[index].surface.empty()) {
      add_junction_spans(network, index, depths[index], tubes.spans);
    }
  }
  return tubes;
}

void bury(const Tubes& tubes, const Surfaces& surfaces, HeightGrid& ground) {
  constexpr double widest_slope = 14.0;       // Metres.
  const double crest = 1.5 * ground.spacing;  // So that no cell that slopes touches the tube.
  for (const TubeSpan& span : tubes.spans) {
    const DVec2 start = from_above(span.start);
    const DVec2 end = from_above(span.end);
    const Bounds<IVec2> samples = ground.samples_in(
        bounds_of(std::array{start, end}).grown(span.half_width + crest + widest_slope));
    for (IVec2 sample = samples.min; sample.y <= samples.max.y; ++sample.y) {
      for (sample.x = samples.min.x; sample.x <= samples.max.x; ++sample.x) {
        const DVec2 place = ground.position(sample);
        const DVec3 nearest =
            glm::mix(span.start, span.end, std::clamp(share_along(start, end, place), 0.0, 1.0));
        const double beyond =
            std::max(glm::distance(from_above(nearest), place) - span.half_width - crest, 0.0);
        const double wanted = nearest.y + tunnel_settings.roof + tunnel_settings.cover -
                              beyond * tunnel_settings.mound_slope;
        if (float& height = ground.at(sample); beyond < widest_slope && height < wanted) {
          height = std::max(height,
                            static_cast<float>(std::min(wanted, room_for_earth(surfaces, place))));
        }
      }
    }
  }
}

std::vector<DVec3> part_over(const Facet& floor, std::span<const DVec3> polygon, double margin) {
  const std::span<const DVec3> outline = floor.outline();
  const auto corner = [&](std::size_t index) {
    return from_above(outline[index % outline.size()]);
  };
  const double sense = cross(corner(2) - corner(0), corner(3) - corner(1)) < 0.0 ? 1.0 : -1.0;
  std::vector<DVec3> part(polygon.begin(), polygon.end());
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const DVec2 step = corner(index + 1) - corner(index);
    if (const double length = glm::length(step); length > 1e-6) {
      part = clipped(part, [&](const DVec3& point) {
        return sense * cross(step, from_above(point) - corner(index)) / length - margin;
      });
    }
  }
  // A sharp corner would else reach far beyond the margin.
  const Rect bounds = floor.bounds().grown(margin);
  for (const int axis : {0, 1}) {
    part = clipped(part, [&](const DVec3& at) { return from_above(at)[axis] - bounds.max[axis]; });
    part = clipped(part, [&](const DVec3& at) { return bounds.min[axis] - from_above(at)[axis]; });
  }
  return part;
}

}  // namespace sprawl
