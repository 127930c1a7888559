#include "roads/split_roads.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "map/polyline.hpp"
#include "roads/curves.hpp"

namespace sprawl {
namespace {

using Points = std::vector<DVec2>;

std::uint64_t key_of(const DVec2& point) {
  return hash_pair(std::llround(point.x * 100.0), std::llround(point.y * 100.0));
}

void snap_to_centimetres(Points& points) {
  for (DVec2& point : points) {
    point = glm::round(point * 100.0) / 100.0;
  }
  points.erase(std::ranges::unique(points).begin(), points.end());
}

/// Mappers leave points a hand's breadth apart, whose directions are noise.
Points without_crowded_points(const Points& points) {
  constexpr double least_gap = 1.5;  // Metres.
  Points kept{points.front()};
  for (std::size_t index = 1; index + 1 < points.size(); ++index) {
    if (glm::distance(points[index], kept.back()) >= least_gap &&
        glm::distance(points[index], points.back()) >= least_gap) {
      kept.push_back(points[index]);
    }
  }
  kept.push_back(points.back());
  return kept;
}

Points with_round_bends(const Points& points, const RoadSettings& settings) {
  constexpr double slight_turn = 0.12;  // Radians.
  Points rounded{points.front()};
  for (std::size_t index = 1; index + 1 < points.size(); ++index) {
    const DVec2 before = points[index] - points[index - 1];
    const DVec2 after = points[index + 1] - points[index];
    const double turn = std::min(std::abs(turn_between(before, after)), 3.0);
    if (turn < slight_turn) {
      rounded.push_back(points[index]);
      continue;
    }
    const double radius = std::clamp(settings.bend_shortcut / (1.0 / std::cos(turn / 2.0) - 1.0),
                                     settings.tightest_bend, settings.bend_radius);
    const double leg = std::min(radius * std::tan(turn / 2.0),
                                0.5 * std::min(glm::length(before), glm::length(after)));
    const DVec2 entry = glm::normalize(before);
    const DVec2 exit = glm::normalize(after);
    for (const DVec2& point :
         curve_between(points[index] - entry * leg, entry, points[index] + exit * leg, exit)) {
      if (glm::distance(point, rounded.back()) > 0.5) {
        rounded.push_back(point);
      }
    }
  }
  rounded.push_back(points.back());
  return rounded;
}

/// In parts of about equal length; a loop in at least two.
std::vector<Points> cut_to_length(const Points& points, const RoadSettings& settings) {
  const Centreline line(points, {});
  const double count = std::max(std::ceil(line.length() / settings.longest_road),
                                points.front() == points.back() ? 2.0 : 1.0);
  std::vector<Points> parts(1);
  for (std::size_t index = 0; index < points.size(); ++index) {
    parts.back().push_back(points[index]);
    const double due = line.length() * static_cast<double>(parts.size()) / count;
    if (index + 1 < points.size() && line.point_distances()[index] >= due) {
      parts.push_back({points[index]});
    }
  }
  return parts;
}

}  // namespace

std::vector<Road> split_roads(std::vector<Road> roads, const RoadSettings& settings) {
  std::unordered_map<std::uint64_t, int> uses;
  for (Road& road : roads) {
    snap_to_centimetres(road.points);
    for (const DVec2& point : road.points) {
      ++uses[key_of(point)];
    }
  }

  std::vector<Road> pieces;
  std::unordered_set<std::uint64_t> shapes;
  std::unordered_map<StableId, int> pieces_of;  // A road cut at the world's edge keeps its id.
  const auto add_piece = [&](const Road& road, const Points& mapped) {
    std::uint64_t shape = 0;  // The same in both directions.
    for (const DVec2& point : mapped) {
      shape += key_of(point);
    }
    Points points = without_crowded_points(mapped);
    if (!shapes.insert(shape).second || (points.front() == points.back() && points.size() < 4)) {
      return;
    }
    points = subdivided(with_round_bends(points, settings), settings.profile_spacing);
    snap_to_centimetres(points);
    for (Points& part : cut_to_length(points, settings)) {
      pieces.push_back(road);
      pieces.back().id = hash_pair(road.id, pieces_of[road.id]++);
      pieces.back().points = std::move(part);
    }
  };
  for (Road& road : roads) {
    const Points points = std::exchange(road.points, {});
    road.heights.clear();
    Points piece;
    for (std::size_t index = 0; index < points.size(); ++index) {
      piece.push_back(points[index]);
      if (piece.size() > 1 && (index + 1 == points.size() || uses[key_of(points[index])] > 1)) {
        add_piece(road, std::exchange(piece, {points[index]}));
      }
    }
  }
  std::ranges::sort(pieces, {}, &Road::id);
  return pieces;
}

}  // namespace sprawl
