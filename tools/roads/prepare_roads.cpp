#include "roads/prepare_roads.hpp"

#include <algorithm>
#include <map>

#include "core/progress.hpp"
#include "roads/fitted_land.hpp"
#include "roads/split_roads.hpp"
#include "roads/spread_roads.hpp"
#include "roads/tunnel_plan.hpp"
#include "roads/tunnel_settings.hpp"

namespace sprawl {
namespace {

Layout lay_out_all(const std::vector<Road>& roads, const RoadSettings& settings) {
  std::vector<const Road*> all;
  all.reserve(roads.size());
  for (const Road& road : roads) {
    all.push_back(&road);
  }
  return lay_out(std::move(all), settings);
}

void move_points(std::vector<Road>& roads, const std::map<DVec2, DVec2, PointOrder>& moves,
                 const Rect& world) {
  for (Road& road : roads) {
    for (DVec2& point : road.points) {
      if (const auto move = moves.find(point);
          move != moves.end() && world.contains(move->second)) {
        point = move->second;
      }
    }
    road.points.erase(std::ranges::unique(road.points).begin(), road.points.end());
  }
  std::erase_if(roads, [](const Road& road) { return road.points.size() < 2; });
}

/// Drops each point that lies on the straight line between those that are kept.
void drop_needless_points(Road& road) {
  constexpr double tolerance = 0.015;  // Metres.
  const auto point = [&](std::size_t index) {
    return at_height(road.points[index], road.heights[index]);
  };
  const auto straight = [&](std::size_t first, std::size_t last) {
    for (std::size_t index = first + 1; index < last; ++index) {
      const double share = share_along(road.points[first], road.points[last], road.points[index]);
      if (share <= 0.0 || share >= 1.0 ||
          glm::distance(point(index), glm::mix(point(first), point(last), share)) > tolerance) {
        return false;
      }
    }
    return true;
  };
  std::vector<DVec2> points;
  std::vector<float> heights;
  for (std::size_t index = 0, kept = 0; index < road.points.size(); ++index) {
    if (index == 0 || index + 1 == road.points.size() || !straight(kept, index + 1)) {
      kept = index;
      points.push_back(road.points[index]);
      heights.push_back(road.heights[index]);
    }
  }
  road.points = std::move(points);
  road.heights = std::move(heights);
}

/// Gives the roads their heights, and bends the land to them. If that would leave some tunnels
/// unsound, it changes nothing and returns those.
std::set<StableId> set_heights(Map& map, const RoadSettings& settings, Jobs& jobs) {
  std::vector<Road>& roads = map.features.roads;
  const Layout layout = lay_out_all(roads, settings);
  ProfileGraph graph = make_profile_graph(layout, settings, jobs);
  std::vector<float> land(graph.samples.size());
  jobs.for_each(land.size(), [&](std::size_t sample) {
    land[sample] = map.elevation(graph.samples[sample].place);
  });
  const std::vector<std::optional<float>> water = water_levels(map, graph);

  const ProfileGraph kept{.stretch_samples = std::move(graph.stretch_samples),
                          .overlaps = graph.overlaps};
  const Profile profile = solve_profile(std::move(graph), std::move(land), settings, water);
  if (std::set<StableId> unsound = unsound_tunnels(layout, kept, profile.heights, water);
      !unsound.empty()) {
    return unsound;
  }
  for (std::size_t stretch = 0; stretch < layout.stretches.size(); ++stretch) {
    Road& road = roads[layout.stretches[stretch].road - roads.data()];
    for (const int sample : kept.stretch_samples[stretch]) {
      road.heights.push_back(profile.heights[sample]);
    }
  }
  map.elevation = fit_land(std::move(map.elevation), profile.strays, settings);
  return {};
}

}  // namespace

void prepare_roads(Map& map, Jobs& jobs) {
  constexpr int most_tries = 12;  // Each solves the whole map. After them, every tunnel is closed.
  const RoadSettings settings;
  Progress progress("Laying out roads", 3);
  std::vector<Road>& roads = map.features.roads;
  roads = split_roads(std::move(roads), settings);
  std::vector<Road> closed;
  close_tunnels(roads, {}, closed);
  progress.advance();

  const auto moves =
      spread_roads(make_profile_graph(lay_out_all(roads, settings), settings, jobs), settings);
  move_points(roads, moves, map.info.tiles.area());
  move_points(closed, moves, map.info.tiles.area());
  progress.advance();

  for (int tries = 1;; ++tries) {
    std::set<StableId> unsound = set_heights(map, settings, jobs);
    if (unsound.empty()) {
      break;
    }
    for (const Road& road : roads) {
      if (tries == most_tries && is_tunnel(road)) {
        unsound.insert(road.id);
      }
    }
    close_tunnels(roads, unsound, closed);
  }
  jobs.for_each(roads.size(), [&](std::size_t road) { drop_needless_points(roads[road]); });
  roads.append_range(closed);
  std::ranges::sort(roads, {}, &Road::id);
}

}  // namespace sprawl
