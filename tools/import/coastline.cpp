#include "import/coastline.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

namespace sprawl::osm {
namespace {

constexpr double overshoot = 16.0;        ///< Metres by which lines cross the world's edge.
constexpr double longest_segment = 40.0;  ///< Metres.
constexpr double always_bridged = 10.0;   ///< Metres; a gap that is closed even at the map's edge.

using PointKey = std::pair<double, double>;
using Edges = std::set<std::pair<PointKey, PointKey>>;

PointKey key_of(const DVec2& point) {
  return {point.x, point.y};
}

struct LooseEnds {
  std::vector<LooseEnd> starts;
  std::vector<LooseEnd> ends;
};

/// Those within the world at which more lines start than end, or the other way round.
LooseEnds loose_ends(std::span<const Polyline> lines, const Rect& world) {
  std::map<PointKey, int> balance;
  for (const Polyline& line : lines) {
    ++balance[key_of(line.front())];
    --balance[key_of(line.back())];
  }
  LooseEnds loose;
  for (const Polyline& line : lines) {
    if (balance[key_of(line.front())] > 0 && world.contains(line.front())) {
      loose.starts.push_back({line.front(), glm::normalize(line.front() - line[1])});
    }
    if (balance[key_of(line.back())] < 0 && world.contains(line.back())) {
      loose.ends.push_back({line.back(), glm::normalize(line.back() - line[line.size() - 2])});
    }
  }
  return loose;
}

/// Metres to the nearest side, from inside.
double depth_in(const Rect& rect, const DVec2& point) {
  const DVec2 depth = glm::min(point - rect.min, rect.max - point);
  return std::max(std::min(depth.x, depth.y), 0.0);
}

/// Joins ends to starts, the nearest first, where that is shorter than leading both out.
std::vector<Polyline> closures(const LooseEnds& loose, const Rect& mapped, const Rect& world) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> gaps;
  for (std::size_t end = 0; end < loose.ends.size(); ++end) {
    for (std::size_t start = 0; start < loose.starts.size(); ++start) {
      const DVec2 from = loose.ends[end].point;
      const DVec2 to = loose.starts[start].point;
      if (glm::distance(from, to) <
          depth_in(mapped, from) + depth_in(mapped, to) + always_bridged) {
        gaps.emplace_back(glm::distance(from, to), end, start);
      }
    }
  }
  std::ranges::sort(gaps);
  std::vector<Polyline> lines;
  std::set<const LooseEnd*> joined;
  for (const auto& [length, end, start] : gaps) {
    if (!joined.contains(&loose.ends[end]) && !joined.contains(&loose.starts[start])) {
      joined.insert({&loose.ends[end], &loose.starts[start]});
      lines.push_back({loose.ends[end].point, loose.starts[start].point});
    }
  }
  for (const std::vector<LooseEnd>* ends : {&loose.starts, &loose.ends}) {
    for (const LooseEnd& end : *ends) {
      if (!joined.contains(&end)) {
        lines.push_back(way_out(end, mapped, world));
      }
    }
  }
  return lines;
}

/// Metres of the face's boundary that have it on their wet side, less those on their dry side.
double wet_shore(const Polygon& face, const Edges& coast) {
  const auto on_the_right = [&](const Ring& ring) {
    double metres = 0.0;
    for (DVec2 from = ring.back(); const DVec2& to : ring) {
      metres += glm::distance(from, to) * (int{coast.contains({key_of(from), key_of(to)})} -
                                           int{coast.contains({key_of(to), key_of(from)})});
      from = to;
    }
    return signed_area(ring) > 0.0 ? metres : -metres;
  };
  double metres = on_the_right(face.outer);
  for (const Ring& hole : face.holes) {
    metres -= on_the_right(hole);
  }
  return metres;
}

bool is_built_up(const Polygon& face, std::span<const DVec2> settled) {
  const auto inside =
      std::ranges::count_if(settled, [&](const DVec2& place) { return contains(face, place); });
  return inside > 3 && inside > std::ssize(settled) / 4;
}

}  // namespace

Polyline way_out(const LooseEnd& end, const Rect& mapped, const Rect& world) {
  constexpr double heading_bonus = 40.0;  // Metres; settles which side, near a corner.
  constexpr std::array sides{DVec2(1, 0), DVec2(-1, 0), DVec2(0, 1), DVec2(0, -1)};
  const DVec2 side = std::ranges::min(sides, {}, [&](const DVec2& outward) {
    const double edge = std::max(glm::dot(mapped.min, outward), glm::dot(mapped.max, outward));
    return edge - glm::dot(end.point, outward) - heading_bonus * glm::dot(end.heading, outward);
  });
  return {end.point, world.grown(overshoot).nearest(end.point + side * glm::length(world.size()))};
}

Polygons sea_from_coastlines(std::span<const Polyline> coastlines, const Rect& world, Rect mapped,
                             std::span<const DVec2> settled) {
  std::vector<Polyline> lines;
  Edges coast;
  for (const Polyline& coastline : coastlines) {
    for (const Polyline& part : parts_within(coastline, world.grown(overshoot))) {
      const Polyline& line = lines.emplace_back(subdivided(part, longest_segment));
      for (std::size_t index = 1; index < line.size(); ++index) {
        coast.emplace(key_of(line[index - 1]), key_of(line[index]));
      }
    }
  }
  const LooseEnds loose = loose_ends(lines, world);
  for (const std::vector<LooseEnd>* ends : {&loose.starts, &loose.ends}) {
    for (const LooseEnd& end : *ends) {
      mapped.add(end.point);
    }
  }
  std::ranges::move(closures(loose, mapped, world), std::back_inserter(lines));
  lines.push_back(closed_line(polygon_of(world).outer));

  Polygons sea = faces_between(lines);
  std::erase_if(sea, [&](const Polygon& face) {
    return !world.contains(bounds_of(face.outer).centre()) || wet_shore(face, coast) <= 0.0 ||
           is_built_up(face, settled);
  });
  return sea;
}

}  // namespace sprawl::osm
