// The ways that people take: what is free of each pavement, and the crossings between them.
#include <algorithm>
#include <map>

#include "cook/pavement.hpp"
#include "roads/curves.hpp"
#include "roads/road_settings.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct WalkwaySettings {
  double spacing = 0.8;  ///< At which a pavement is examined.
  double body = 0.25;    ///< From the middle of a person to a wall.
  double from_kerb = 0.4;
  double from_post = 0.5;
  double kerbside = 1.2;    ///< A post nearer to the kerb is passed on the other side.
  double swerve = 0.35;     ///< Sideways for each metre along.
  double tolerance = 0.04;  ///< Of the simplified line.
  double longest_on_road = 3.0;
  double longest_corner = 25.0;
  double meeting = 2.5;         ///< Between ends that join.
  double widest_unmarked = 18;  ///< Between the loose ends that a crossing joins.
  double steepest_unmarked = 0.15;
};
constexpr WalkwaySettings settings;

struct Draft {
  WalkwayKind kind = WalkwayKind::pavement;
  std::vector<WalkPoint> points;
  std::vector<LaneId> next;
};
using Drafts = std::map<StableId, Draft>;

/// Metres from the kerb between which the middle of a person can be.
struct Section {
  double along = 0.0;
  double inner = 0.0;
  double outer = 0.0;
};

/// The height of a carriageway that lies under the point, at about its level.
std::optional<double> road_under(const Site& site, const DVec3& foot) {
  const DVec2 point = from_above(foot);
  for (const RoadPatch& patch : site.roads.patches({point, point})) {
    if (patch.carriageway && foot.y > patch.lowest - 1.0 && foot.y < patch.highest + 1.0 &&
        contains(patch.shape, point)) {
      return std::clamp<double>(foot.y - RoadSettings{}.kerb_height, patch.lowest, patch.highest);
    }
  }
  return std::nullopt;
}

/// Whether the pavement has a gap there, with the ground close under it.
bool is_bare(const Site& site, const DVec2& point, double height) {
  return site.cover.area().contains(point) && !site.roads.covers(point, 0.05) &&
         std::abs(site.ground.height_at(point) - height) < 0.6;
}

Section free_section(const Site& site, const Pavement& pavement, double width,
                     std::span<const DVec2> posts, double along) {
  const double inset = (pavement.width() - width) / 2.0;
  Section section{along, inset + settings.from_kerb, inset + width - settings.body};
  for (const Interval& row : pavement.bays) {
    if (along > row.from - 0.4 && along < row.to + 0.4) {
      section.inner = bay_edge + settings.body;
      section.outer = std::max(section.outer, width_with_bays - settings.body);
    }
  }
  if (!site.source.tile().area().contains(pavement.plan_at(along, 0.7))) {
    section.inner = settings.kerbside;  // Another tile's lamps are not known here.
  }
  for (const DVec2& post : posts) {
    if (std::abs(post.x - along) < settings.spacing && post.y < settings.kerbside) {
      section.inner = std::max(section.inner, post.y + settings.from_post);
    } else if (std::abs(post.x - along) < settings.spacing) {
      section.outer = std::min(section.outer, post.y - settings.from_post);
    }
  }
  while (!pavement.lane().on_bridge && section.outer > 0.0 &&
         site.footprints.covers(pavement.plan_at(along, section.outer), settings.body - 0.05)) {
    section.outer -= 0.15;
  }
  return section;
}

/// People begin to swerve before they reach what is in the way.
void ease(std::vector<Section>& sections) {
  const auto limit = [](Section& section, const Section& beside) {
    const double change = settings.swerve * std::abs(section.along - beside.along);
    section.inner = std::max(section.inner, beside.inner - change);
    section.outer = std::min(section.outer, std::max(beside.outer, beside.inner) + change);
  };
  for (std::size_t index = 1; index < sections.size(); ++index) {
    limit(sections[index], sections[index - 1]);
  }
  for (std::size_t index = sections.size() - 1; index > 0; --index) {
    limit(sections[index - 1], sections[index]);
  }
}

std::vector<WalkPoint> simplified(std::span<const WalkPoint> points) {
  std::vector kept{points.front()};
  for (std::size_t from = 0, to = 2; to < points.size(); ++to) {
    for (std::size_t between = from + 1; between < to; ++between) {
      const float share = static_cast<float>(between - from) / static_cast<float>(to - from);
      const Vec4 line = glm::mix(Vec4(points[from].position, points[from].room),
                                 Vec4(points[to].position, points[to].room), share);
      if (glm::distance(line, Vec4(points[between].position, points[between].room)) >
          settings.tolerance) {
        from = to - 1;
        kept.push_back(points[from]);
        break;
      }
    }
  }
  kept.push_back(points.back());
  return kept;
}

/// Empty if a building stands across it, or much of it lies on another road.
std::vector<WalkPoint> free_way(const Site& site, const Clutter& clutter, const Pavement& pavement,
                                double width) {
  const std::vector<DVec2> posts = clutter.posts_on(pavement, pavement.width() + 0.2);
  const auto steps = static_cast<int>(std::ceil(pavement.length() / settings.spacing));
  std::vector<Section> sections;
  for (int step = 0; step <= steps; ++step) {
    sections.push_back(
        free_section(site, pavement, width, posts, pavement.length() * step / steps));
  }
  ease(sections);
  std::vector<WalkPoint> points;
  double on_road = 0.0;
  for (const auto& [along, inner, outer] : sections) {
    DVec3 foot = pavement.at(along, std::min((inner + outer) / 2.0, outer + 0.1));
    const std::optional<double> road = road_under(site, foot);
    on_road += road ? settings.spacing : 0.0;
    if (road) {
      foot.y = *road;
    } else if (is_bare(site, pavement.plan_at(along, pavement.width() / 2.0), foot.y)) {
      foot.y = site.ground.height_at(from_above(foot));
    }
    if (outer <= 0.0 || on_road > settings.longest_on_road) {
      return {};
    }
    points.push_back({.position = Vec3(foot - at_height(site.source.tile().corner(), 0.0)),
                      .room = static_cast<float>(std::max(outer - inner, 0.0) / 2.0)});
  }
  return simplified(points);
}

/// `road` has the points at the feet of the two kerbs.
std::vector<WalkPoint> over_road(const Vec3& start, const std::array<Vec3, 2>& road,
                                 const Vec3& end, float room) {
  const auto kerb = [](const Vec3& pavement, const Vec3& foot) {
    const Vec3 top = glm::mix(foot, pavement, 0.2F);
    return Vec3(top.x, pavement.y, top.z);
  };
  std::vector<WalkPoint> points;
  for (const Vec3& point :
       {start, kerb(start, road[0]), road[0], road[1], kerb(end, road[1]), end}) {
    points.push_back({.position = point, .room = room});
  }
  return points;
}

/// A corner takes the width of each arm in turn, and only the first is recorded.
double least_width(const LaneTile& lanes, const Lane& lane) {
  float width = lane.width;
  for (const LaneId id : lanes.links_of(lane.next)) {
    const auto other = std::ranges::lower_bound(lanes.lanes, id.key, {}, &Lane::key);
    if (lane.length < settings.longest_corner && other != lanes.lanes.end() &&
        other->key == id.key && other->kind == LaneKind::pavement) {
      width = std::min(width, other->width);
    }
  }
  return width;
}

struct LooseEnd {
  StableId way = 0;
  Vec3 position{};
};

std::vector<LooseEnd> loose_ends(const Drafts& drafts, Tile tile) {
  std::vector<LooseEnd> ends;
  for (const auto& [key, draft] : drafts) {
    for (const Vec3& end : {draft.points.front().position, draft.points.back().position}) {
      const auto goes_on = [&](LaneId id) {
        const auto other = drafts.find(id.key);
        return id.tile != tile ||
               (other != drafts.end() &&
                std::min(glm::distance(other->second.points.front().position, end),
                         glm::distance(other->second.points.back().position, end)) <
                    settings.meeting);
      };
      if (draft.kind == WalkwayKind::pavement && std::ranges::none_of(draft.next, goes_on)) {
        ends.push_back({key, end});
      }
    }
  }
  return ends;
}

/// Empty unless a road, and no building, lies between them.
std::vector<WalkPoint> unmarked_crossing(const Site& site, const Vec3& start, const Vec3& end) {
  const DVec3 corner = at_height(site.source.tile().corner(), 0.0);
  const float length = glm::distance(start, end);
  const auto steps = static_cast<int>(length / 0.4F);
  std::vector<Vec3> road;
  for (int step = 1; step < steps; ++step) {
    const Vec3 point = glm::mix(start, end, static_cast<float>(step) / static_cast<float>(steps));
    const DVec3 foot = corner + DVec3(point);
    if (site.footprints.covers(from_above(foot), 0.5) ||
        !site.roads.covers(from_above(foot), 0.6)) {
      return {};
    }
    if (const std::optional<double> height = road_under(site, foot)) {
      road.emplace_back(point.x, *height, point.z);
    }
  }
  if (road.size() < 2 || std::abs(end.y - start.y) > settings.steepest_unmarked * length) {
    return {};
  }
  return over_road(start, {road.front(), road.back()}, end, 0.4F);
}

/// A pavement ends at each side road that has none, and the map has no crossing there.
void join_loose_ends(const Site& site, Drafts& drafts) {
  const Tile tile = site.source.tile();
  const std::vector<LooseEnd> ends = loose_ends(drafts, tile);
  std::vector<std::tuple<float, std::size_t, std::size_t>> pairs;
  for (std::size_t first = 0; first < ends.size(); ++first) {
    for (std::size_t second = first + 1; second < ends.size(); ++second) {
      const float gap = glm::distance(ends[first].position, ends[second].position);
      if (gap < settings.widest_unmarked && ends[first].way != ends[second].way) {
        pairs.emplace_back(gap, first, second);
      }
    }
  }
  std::ranges::sort(pairs);
  std::vector<bool> joined(ends.size());
  for (const auto& [gap, first, second] : pairs) {
    if (joined[first] || joined[second]) {
      continue;
    }
    Draft crossing{WalkwayKind::unmarked,
                   unmarked_crossing(site, ends[first].position, ends[second].position),
                   {{tile, ends[first].way}, {tile, ends[second].way}}};
    if (!crossing.points.empty()) {
      const StableId key = hash_pair(hash_pair(ends[first].way, ends[second].way), first);
      for (const std::size_t end : {first, second}) {
        joined[end] = true;
        drafts[ends[end].way].next.push_back({tile, key});
      }
      drafts[key] = std::move(crossing);
    }
  }
}

void pack(const Drafts& drafts, StreetTile& tile) {
  const auto size = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  for (const auto& [key, draft] : drafts) {
    Walkway way{.key = key,
                .points = {size(tile.points), size(draft.points)},
                .next = {size(tile.links), size(draft.next)},
                .kind = draft.kind};
    for (WalkPoint point : draft.points) {
      if (size(tile.points) > way.points.first) {
        // Users divide by a segment's length, so none may have none.
        const Vec2 step = from_above(point.position - tile.points.back().position);
        point.position.x += glm::length(step) < 1e-3F ? 4e-3F : 0.0F;
        way.length += glm::length(from_above(point.position - tile.points.back().position));
      }
      point.along = way.length;
      tile.points.push_back(point);
    }
    const DVec2 middle(from_above(draft.points.front().position + draft.points.back().position));
    way.sector = static_cast<std::uint16_t>(
        index_in_tile(Sector::containing(glm::clamp(middle / 2.0, 0.0, tile_size - 1.0))));
    tile.links.append_range(draft.next);
    tile.walkways.push_back(way);
  }
}

}  // namespace

void add_walkways(const Site& site, const Clutter& clutter, const LaneTile& lanes,
                  std::span<const Pavement> pavements, StreetTile& tile) {
  Drafts drafts;
  const auto add = [&](const Lane& lane, WalkwayKind kind, std::vector<WalkPoint> points) {
    const std::span<const LaneId> next = lanes.links_of(lane.next);
    if (!points.empty()) {
      drafts[lane.key] = {kind, std::move(points), {next.begin(), next.end()}};
    }
  };
  for (const Pavement& pavement : pavements) {
    add(pavement.lane(), WalkwayKind::pavement,
        free_way(site, clutter, pavement, least_width(lanes, pavement.lane())));
  }
  for (const Lane& lane : lanes.lanes) {
    const std::span<const Vec3> points = lanes.points_of(lane);
    const auto is_built_on = [&](const Vec3& point) {
      return site.footprints.covers(site.source.tile().corner() + DVec2(from_above(point)), 0.0);
    };
    if (lane.kind == LaneKind::crossing && std::ranges::none_of(points, is_built_on)) {
      add(lane, WalkwayKind::zebra,
          over_road(points[0], {points[1], points[2]}, points[3], lane.width / 2.0F - 0.4F));
    }
  }
  join_loose_ends(site, drafts);
  pack(drafts, tile);
}

}  // namespace sprawl
