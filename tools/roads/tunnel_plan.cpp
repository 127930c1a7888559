#include "roads/tunnel_plan.hpp"

#include <algorithm>
#include <map>

#include "roads/rect_index.hpp"
#include "roads/tunnel_settings.hpp"

namespace sprawl {
namespace {

using Ends = std::multimap<DVec2, const Road*, PointOrder>;

/// Whether another road than `own` arrives at `point`, or leaves it.
bool has_way(const Ends& ends, const Road& own, const DVec2& point, bool leaving) {
  const auto [first, last] = ends.equal_range(point);
  return std::any_of(first, last, [&](const auto& entry) {
    const Road& road = *entry.second;
    return &road != &own && (road.lanes_backward > 0 ||
                             (leaving ? road.points.front() : road.points.back()) == point);
  });
}

bool leads_through(const Ends& ends, const Road& road) {
  const DVec2 start = road.points.front();
  const DVec2 end = road.points.back();
  if (road.lanes_backward == 0) {
    return has_way(ends, road, start, false) && has_way(ends, road, end, true);
  }
  return (has_way(ends, road, start, false) && has_way(ends, road, end, true)) ||
         (has_way(ends, road, end, false) && has_way(ends, road, start, true));
}

/// The tunnels that are joined to a road in the open, directly or through others.
std::set<const Road*> joined_to_surface(const Ends& ends) {
  std::set<const Road*> joined;
  std::vector<DVec2> open;
  for (const auto& [point, road] : ends) {
    if (!is_tunnel(*road)) {
      open.push_back(point);
    }
  }
  while (!open.empty()) {
    const auto [first, last] = ends.equal_range(open.back());
    open.pop_back();
    for (auto entry = first; entry != last; ++entry) {
      if (const Road* road = entry->second; is_tunnel(*road) && joined.insert(road).second) {
        open.insert(open.end(), {road->points.front(), road->points.back()});
      }
    }
  }
  return joined;
}

/// Of every road, at the places where a tunnel ends.
Ends ends_at_tunnels(const std::vector<Road>& roads, const std::set<StableId>& left_out) {
  Ends ends;
  for (const bool tunnels : {true, false}) {
    for (const Road& road : roads) {
      for (const DVec2& point : {road.points.front(), road.points.back()}) {
        if (is_tunnel(road) == tunnels &&
            (tunnels ? !left_out.contains(road.id) : ends.contains(point))) {
          ends.emplace(point, &road);
        }
      }
    }
  }
  return ends;
}

bool is_sound(const ProfileGraph::Overlap& overlap, std::span<const float> heights) {
  constexpr float highest_step = 0.25F;  // Metres between carriageways that overlap,
  constexpr float highest_ledge = 1.0F;  // and between those whose walkways do.
  const float gap = heights[overlap.sample] -
                    glm::mix(heights[overlap.before], heights[overlap.after], overlap.share);
  if (std::abs(gap) >= tunnel_settings.least_clearance) {
    return overlap.in_tunnel[gap > 0.0F ? 1 : 0];
  }
  return overlap.meeting != ProfileGraph::Meeting::crossing &&
         std::abs(gap) < (overlap.depth > 0.0F ? highest_step : highest_ledge);
}

}  // namespace

void close_tunnels(std::vector<Road>& roads, const std::set<StableId>& unsound,
                   std::vector<Road>& closed) {
  std::set<StableId> closing = unsound;
  for (bool more = true; more;) {
    const std::size_t before = closing.size();
    const Ends ends = ends_at_tunnels(roads, closing);
    const std::set<const Road*> joined = joined_to_surface(ends);
    for (const auto& [point, road] : ends) {
      if (is_tunnel(*road) && (!joined.contains(road) || !leads_through(ends, *road))) {
        closing.insert(road->id);
      }
    }
    more = closing.size() > before;
  }
  const auto closes = [&](const Road& road) { return closing.contains(road.id); };
  std::ranges::copy_if(roads, std::back_inserter(closed), closes);
  std::erase_if(roads, closes);
}

std::vector<std::optional<float>> water_levels(const Map& map, const ProfileGraph& graph) {
  constexpr double approach = 200.0;  // Metres from a tunnel within which roads may be sunk.
  constexpr double beside = 7.0;      // Metres.
  constexpr float river_drop = 1.5F;  // Metres below the land.
  std::vector<Rect> surroundings;
  for (const ProfileGraph::Sample& sample : graph.samples) {
    if (sample.in_tunnel) {
      surroundings.push_back(Rect{sample.place, sample.place}.grown(approach));
    }
  }
  std::vector<std::optional<float>> levels(graph.samples.size());
  if (surroundings.empty()) {
    return levels;
  }
  const RectIndex near_tunnels(std::move(surroundings));
  std::vector<const Area*> waters;
  std::vector<Rect> bounds;
  for (const Area& area : map.features.areas) {
    if (area.use == LandUse::water) {
      waters.push_back(&area);
      bounds.push_back(bounds_of(area.shape.outer).grown(beside));
    }
  }
  const RectIndex index(std::move(bounds));
  for (std::size_t sample = 0; sample < levels.size(); ++sample) {
    const DVec2 place = graph.samples[sample].place;
    if (!near_tunnels.any({place, place}, [](std::uint32_t) { return true; })) {
      continue;
    }
    index.each({place, place}, [&](std::uint32_t found) {
      constexpr std::array ways{DVec2(0, 0), DVec2(1, 0), DVec2(-1, 0), DVec2(0, 1), DVec2(0, -1)};
      const Area& water = *waters[found];
      if (std::ranges::any_of(ways, [&](const DVec2& way) {
            return contains(water.shape, place + way * beside);
          })) {
        levels[sample] = water.water_level.value_or(map.elevation(place) - river_drop);
      }
    });
  }
  return levels;
}

std::set<StableId> unsound_tunnels(const Layout& layout, const ProfileGraph& graph,
                                   std::span<const float> heights,
                                   std::span<const std::optional<float>> water) {
  constexpr float steepest = 0.22F;
  constexpr float freeboard = 0.5F;  // Metres of water over a roof, or of road over water.
  std::set<StableId> unsound;
  for (const ProfileGraph::Overlap& overlap : graph.overlaps) {
    if (overlap.has_tunnel() && !is_sound(overlap, heights)) {
      // Of two tunnels, the lesser road gives way.
      const auto rank = [&](int side) {
        const Road& road = *layout.stretches[overlap.stretches[side]].road;
        return std::tuple(overlap.in_tunnel[side], road.road_class, road.id);
      };
      unsound.insert(std::get<StableId>(std::max(rank(0), rank(1))));
    }
  }
  for (std::size_t index = 0; index < layout.stretches.size(); ++index) {
    const Road& road = *layout.stretches[index].road;
    const std::vector<int>& samples = graph.stretch_samples[index];
    for (std::size_t point = 0; is_tunnel(road) && point < samples.size(); ++point) {
      const std::size_t before = point == 0 ? 0 : point - 1;
      const float height = heights[samples[point]];
      const std::optional<float> level = water[samples[point]];
      const double run = glm::distance(road.points[before], road.points[point]);
      if (std::abs(height - heights[samples[before]]) > steepest * std::max(run, 1.0) ||
          (level && height < *level + freeboard &&
           height + tunnel_settings.roof > *level - freeboard)) {
        unsound.insert(road.id);
      }
    }
  }
  return unsound;
}

}  // namespace sprawl
