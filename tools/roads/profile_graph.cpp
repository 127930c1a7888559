#include "roads/profile_graph.hpp"

#include <algorithm>
#include <utility>

#include "roads/rect_index.hpp"
#include "roads/tunnel_settings.hpp"

namespace sprawl {
namespace {

/// The junction that a point of a stretch lies in, or -1.
int junction_at(const Stretch& stretch, double along) {
  if (stretch.inner || (stretch.trims[0] > 0.0 && along <= stretch.mouth(0))) {
    return stretch.junctions[0];
  }
  return stretch.trims[1] > 0.0 && along >= stretch.mouth(1) ? stretch.junctions[1] : -1;
}

void add_samples(ProfileGraph& graph, const Layout& layout) {
  for (const Stretch& stretch : layout.stretches) {  // The nodes come first.
    graph.samples.resize(std::max<std::size_t>(graph.samples.size(),
                                               std::max(stretch.nodes[0], stretch.nodes[1]) + 1));
  }
  for (const Stretch& stretch : layout.stretches) {
    const std::vector<DVec2>& points = stretch.road->points;
    std::vector<int>& samples = graph.stretch_samples.emplace_back();
    for (std::size_t index = 0; index < points.size(); ++index) {
      if (index == 0 || index + 1 == points.size()) {
        samples.push_back(stretch.nodes[index == 0 ? 0 : 1]);
      } else {
        samples.push_back(static_cast<int>(graph.samples.size()));
        graph.samples.emplace_back();
      }
      graph.samples[samples.back()].place = points[index];
      graph.samples[samples.back()].on_bridge &= stretch.road->structure == Structure::bridge;
      graph.samples[samples.back()].in_tunnel &= is_tunnel(*stretch.road);
    }
  }
}

/// The length of the innermost lane along a segment, as a share of the centreline's. It is the
/// steepest lane of a hairpin.
float inner_lane_share(const Road& road, std::size_t segment) {
  constexpr double least_share = 0.4;
  const std::vector<DVec2>& points = road.points;
  const auto step = [&](std::size_t from) {
    from = std::min(from, points.size() - 2);
    return points[from + 1] - points[from];
  };
  const double turn =
      std::abs(turn_between(step(segment == 0 ? 0 : segment - 1), step(segment + 1)));
  const double offset = road.half_width() - road.lane_width / 2.0;
  return static_cast<float>(
      std::max(least_share, 1.0 - offset * turn / 2.0 / glm::length(step(segment))));
}

void add_links(ProfileGraph& graph, const Layout& layout, const RoadSettings& settings) {
  graph.links.resize(graph.samples.size());
  graph.junction_samples.resize(layout.junctions.size());
  for (std::size_t index = 0; index < layout.stretches.size(); ++index) {
    const Stretch& stretch = layout.stretches[index];
    const std::vector<int>& samples = graph.stretch_samples[index];
    const std::span<const double> along = stretch.line.point_distances();
    for (std::size_t point = 0; point + 1 < samples.size(); ++point) {
      float grade = std::max(settings.steepest_for(stretch.road->road_class),
                             is_tunnel(*stretch.road) ? tunnel_settings.steepest : 0.0F) *
                    inner_lane_share(*stretch.road, point);
      for (const double end : {along[point], along[point + 1]}) {
        if (const int junction = junction_at(stretch, end); junction >= 0) {
          grade = std::min(grade, settings.steepest_junction);
          graph.junction_samples[junction].append_range(std::span(samples).subspan(point, 2));
        }
      }
      const auto length = static_cast<float>(along[point + 1] - along[point]);
      graph.links[samples[point]].push_back({samples[point + 1], length, length * grade});
      graph.links[samples[point + 1]].push_back({samples[point], length, length * grade});
    }
  }
  for (std::vector<int>& samples : graph.junction_samples) {
    std::ranges::sort(samples);
    samples.erase(std::ranges::unique(samples).begin(), samples.end());
  }
}

struct Segment {
  int stretch = 0;
  int point = 0;  ///< Its first.
};

int level_of(const Road& road) {
  constexpr int underground = -100;
  return 2 * road.layer + (road.structure == Structure::bridge ? 1 : 0) +
         (is_tunnel(road) ? underground : 0);
}

/// Metres that a road takes up beside its carriageway, and cannot give way with.
double side_of(const Road& road) {
  return is_tunnel(road) ? tunnel_settings.walkway + tunnel_settings.wall : 0.0;
}

/// Whether the road through `points[index]` properly crosses a segment next to that point.
bool crosses_near(std::span<const DVec2> points, std::size_t index, const DVec2& start,
                  const DVec2& end) {
  const DVec2 before = points[index == 0 ? 0 : index - 1];
  const DVec2 after = points[std::min(index + 1, points.size() - 1)];
  return cross(end - start, before - start) * cross(end - start, after - start) < 0.0;
}

bool join_nearby(const Stretch& own, double along, const Stretch& other, double other_along) {
  constexpr double longest_way = 60.0;  // Metres; too short to climb over a road.
  for (const int own_end : {0, 1}) {
    for (const int other_end : {0, 1}) {
      if (own.junctions[own_end] == other.junctions[other_end] &&
          own.from_end(own_end, along) + other.from_end(other_end, other_along) <= longest_way) {
        return true;
      }
    }
  }
  return false;
}

std::vector<ProfileGraph::Overlap> find_overlaps(const ProfileGraph& graph, const Layout& layout,
                                                 std::span<const Segment> segments,
                                                 const RectIndex& index, int own_index) {
  constexpr double harmless_overlap = 0.1;  // Metres.
  const Stretch& own = layout.stretches[own_index];
  const std::vector<DVec2>& points = own.road->points;
  std::vector<ProfileGraph::Overlap> overlaps;
  for (std::size_t point = 0; point < points.size(); ++point) {
    const DVec2 place = points[point];
    const double along = own.line.point_distances()[point];
    const double margin = own.road->half_width() + side_of(*own.road) + 2.0;
    index.each(Rect{place, place}.grown(margin), [&](std::uint32_t found) {
      const auto [other_index, first] = segments[found];
      const Stretch& other = layout.stretches[other_index];
      const DVec2 start = other.road->points[first];
      const DVec2 end = other.road->points[first + 1];
      const double share = share_along(start, end, place);
      const double other_along =
          other.line.point_distances()[first] + glm::distance(start, end) * share;
      const int levels = level_of(*own.road) - level_of(*other.road);
      const double reach = own.road->half_width() + other.road->half_width();
      const int junction = junction_at(own, along);
      ProfileGraph::Overlap overlap{
          graph.stretch_samples[own_index][point],
          graph.stretch_samples[other_index][first],
          graph.stretch_samples[other_index][first + 1],
          static_cast<float>(std::clamp(share, 0.0, 1.0)),
          std::clamp(levels, -1, 1),
          static_cast<float>(reach - distance_to_segment(start, end, place))};
      overlap.stretches = {own_index, other_index};
      overlap.in_tunnel = {is_tunnel(*own.road), is_tunnel(*other.road)};
      const double sides = side_of(*own.road) + side_of(*other.road);
      if (share < -0.05 || share > 1.05 || overlap.depth + sides < harmless_overlap ||
          overlap.sample == overlap.before || overlap.sample == overlap.after ||
          (other_index == own_index && std::abs(along - other_along) < 2.0 * (reach + sides)) ||
          (junction >= 0 && junction == junction_at(other, other_along))) {
        return;
      }
      if (join_nearby(own, along, other, other_along)) {
        overlap.meeting = ProfileGraph::Meeting::merging;
      } else if (levels != 0 && crosses_near(points, point, start, end)) {
        overlap.meeting = ProfileGraph::Meeting::crossing;
      }
      overlaps.push_back(overlap);
    });
  }
  return overlaps;
}

}  // namespace

ProfileGraph make_profile_graph(const Layout& layout, const RoadSettings& settings, Jobs& jobs) {
  ProfileGraph graph;
  add_samples(graph, layout);
  add_links(graph, layout, settings);

  std::vector<Segment> segments;
  std::vector<Rect> rects;
  for (int stretch = 0; std::cmp_less(stretch, layout.stretches.size()); ++stretch) {
    const Road& road = *layout.stretches[stretch].road;
    for (int point = 0; std::cmp_less(point + 1, road.points.size()); ++point) {
      segments.push_back({stretch, point});
      rects.push_back(bounds_of(std::span(road.points).subspan(point, 2)).grown(road.half_width()));
    }
  }
  const RectIndex index(std::move(rects));
  std::vector<std::vector<ProfileGraph::Overlap>> found(layout.stretches.size());
  jobs.for_each(found.size(), [&](std::size_t stretch) {
    found[stretch] = find_overlaps(graph, layout, segments, index, static_cast<int>(stretch));
  });
  for (const auto& overlaps : found) {
    graph.overlaps.append_range(overlaps);
  }
  return graph;
}

}  // namespace sprawl
