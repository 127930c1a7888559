#include "roads/prepare_roads.hpp"

#include <algorithm>
#include <map>

#include "core/progress.hpp"
#include "roads/fitted_land.hpp"
#include "roads/split_roads.hpp"
#include "roads/spread_roads.hpp"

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

/// A closed tunnel runs straight from mouth to mouth.
void set_tunnel_heights(std::vector<Road>& roads, const Elevation& elevation) {
  std::map<DVec2, float, PointOrder> mouths;
  for (const Road& road : roads) {
    if (!road.heights.empty()) {
      mouths[road.points.front()] = road.heights.front();
      mouths[road.points.back()] = road.heights.back();
    }
  }
  const auto height_at = [&](const DVec2& end) {
    const auto mouth = mouths.find(end);
    return mouth == mouths.end() ? elevation(end) : mouth->second;
  };
  for (Road& road : roads) {
    if (road.heights.empty()) {
      const Centreline line(road.points, {});
      const float start = height_at(road.points.front());
      const float end = height_at(road.points.back());
      for (const double along : line.point_distances()) {
        road.heights.push_back(glm::mix(start, end, along / line.length()));
      }
    }
  }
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

}  // namespace

void prepare_roads(Map& map, Jobs& jobs) {
  const RoadSettings settings;
  Progress progress("Laying out roads", 4);
  std::vector<Road>& roads = map.features.roads;
  roads = split_roads(std::move(roads), settings);
  progress.advance();

  move_points(
      roads,
      spread_roads(make_profile_graph(lay_out_all(roads, settings), settings, jobs), settings),
      map.info.tiles.area());
  const Layout layout = lay_out_all(roads, settings);
  progress.advance();

  ProfileGraph graph = make_profile_graph(layout, settings, jobs);
  std::vector<float> land(graph.samples.size());
  jobs.for_each(land.size(), [&](std::size_t sample) {
    land[sample] = map.elevation(graph.samples[sample].place);
  });
  progress.advance();

  const std::vector<std::vector<int>> samples = std::move(graph.stretch_samples);
  const Profile profile = solve_profile(std::move(graph), std::move(land), settings);
  for (std::size_t stretch = 0; stretch < samples.size(); ++stretch) {
    Road& road = roads[layout.stretches[stretch].road - roads.data()];
    for (const int sample : samples[stretch]) {
      road.heights.push_back(profile.heights[sample]);
    }
  }
  map.elevation = fit_land(std::move(map.elevation), profile.strays, settings);
  set_tunnel_heights(roads, map.elevation);
  jobs.for_each(roads.size(), [&](std::size_t road) { drop_needless_points(roads[road]); });
}

}  // namespace sprawl
