#include "population/traffic/streets.hpp"

#include <algorithm>

namespace sprawl::traffic {
namespace {

constexpr float cornering = 3.0F;     ///< Metres a second squared.
constexpr float slowest_bend = 3.0F;  ///< Metres a second.

float angle_between(Vec2 from, Vec2 to) {
  return std::atan2(cross(from, to), glm::dot(from, to));
}

Link make_link(const LaneView& lane, float kerb_side) {
  Link link{.lane = lane, .length = lane->length, .in_junction = lane->kind == LaneKind::junction};
  link.bend.speed = lane->speed_limit;
  link.bounds.add(from_above(lane.point(0)));
  Vec2 before{};
  float along = 0.0F;
  for (std::size_t index = 1; index < lane.point_count(); ++index) {
    link.bounds.add(from_above(lane.point(index)));
    const Vec2 after = from_above(lane.point(index) - lane.point(index - 1));
    const float turn = index > 1 ? angle_between(before, after) : 0.0F;
    const float span = std::max(1.0F, (glm::length(before) + glm::length(after)) / 2.0F);
    const float speed = std::sqrt(cornering * span / std::max(std::abs(turn), 1e-4F));
    if (speed < lane->speed_limit) {
      link.bend = {link.bend.to > 0.0F ? link.bend.from : along, along,
                   std::min(link.bend.speed, std::max(speed, slowest_bend))};
    }
    link.turn += turn * kerb_side;
    along += glm::length(after);
    before = after;
  }
  return link;
}

void pair_twins(StreetTile& tile) {
  std::unordered_map<StableId, std::vector<Link*>> by_road;
  for (Link& link : tile.links) {
    if (!link.in_junction) {
      by_road[link.lane->road].push_back(&link);
    }
  }
  for (const auto& [road, lanes] : by_road) {
    for (Link* link : lanes) {
      const Vec3 heading = link->lane.direction_at(link->length / 2.0F);
      for (Link* other : lanes) {
        if (glm::dot(heading, other->lane.direction_at(other->length / 2.0F)) < -0.5F &&
            (link->twin == nullptr || other->lane->from_kerb > link->twin->lane->from_kerb)) {
          link->twin = other;
        }
      }
    }
  }
}

void sort_into_blocks(StreetTile& tile, Tile place) {
  for (int index = 0; index < sectors_per_tile; ++index) {
    tile.blocks[index].centre = sector_in_tile(place, index).area().centre();
  }
  for (Link& link : tile.links) {
    const DVec2 middle = place.area().grown(-1.0).nearest(link.bounds.centre());
    link.block = &tile.blocks[index_in_tile(Sector::containing(middle))];
    link.block->bounds.add(link.bounds);
    (link.in_junction ? link.block->turns : link.block->roads).push_back(&link);
  }
}

}  // namespace

LinkPlace project(Link& link, const DVec3& point) {
  LinkPlace best{&link, 0.0F, std::numeric_limits<float>::max()};
  float along = 0.0F;
  for (std::size_t index = 0; index + 1 < link.lane.point_count(); ++index) {
    const Vec3 step = link.lane.point(index + 1) - link.lane.point(index);
    const Vec2 flat = from_above(step);
    const Vec2 to_point = from_above(point - link.lane.point(index));
    const float share = std::clamp(glm::dot(to_point, flat) / glm::dot(flat, flat), 0.0F, 1.0F);
    if (const float distance = glm::distance(to_point, flat * share);
        distance < std::abs(best.aside)) {
      best.along = along + share * glm::length(step);
      best.aside = std::copysign(distance, cross(flat, to_point));
    }
    along += glm::length(step);
  }
  return best;
}

void Streets::load(Tile place, RoadGraph& graph) {
  StreetTile& tile = tiles_[place];
  for (const LaneView& lane : graph.lanes_in(place)) {
    if (lane->for_vehicles()) {
      tile.links.push_back(make_link(lane, kerb_side_));
    }
  }
  for (Link& link : tile.links) {
    for (const LaneId id : link.lane.conflicts()) {
      if (Link* other = id.tile == place ? find(id) : nullptr) {
        link.conflicts.push_back({other});
      } else {
        link.crossings.push_back(&tile.crossings.try_emplace(id.key, id).first->second);
        crossings_[id.key] = link.crossings.back();
      }
    }
  }
  pair_twins(tile);
  sort_into_blocks(tile, place);
  plan_signals(tile, graph);
  for (Link& link : tile.links) {
    join(link);
    if (std::ranges::any_of(link.lane.next(), [&](LaneId id) { return id.tile != place; })) {
      tile.border.push_back(&link);
    }
  }
  rejoin_round(place);
}

void Streets::unload(Tile place) {
  for (const auto& [key, crossing] : tiles_.at(place).crossings) {
    crossings_.erase(key);
  }
  tiles_.erase(place);
  rejoin_round(place);
}

void Streets::join(Link& link) {
  link.next.clear();
  float setback = 0.0F;
  for (const LaneId id : link.lane.next()) {
    if (Link* onward = find(id)) {
      link.next.push_back(onward);
      setback = onward->in_junction ? onward->setback : 0.0F;
    }
  }
  link.stop_line = std::max(0.0F, link.length - setback);
}

void Streets::rejoin_round(Tile place) {
  ++edition_;
  for (auto& [other, tile] : tiles_) {
    if (other != place && std::abs(other.x - place.x) <= 1 && std::abs(other.z - place.z) <= 1) {
      for (Link* link : tile.border) {
        join(*link);
      }
    }
  }
}

Link* Streets::find(LaneId id) {
  const auto tile = tiles_.find(id.tile);
  if (tile == tiles_.end()) {
    return nullptr;
  }
  std::vector<Link>& links = tile->second.links;
  const auto found =
      std::ranges::lower_bound(links, id.key, {}, [](const Link& link) { return link.lane->key; });
  return found != links.end() && found->lane->key == id.key ? &*found : nullptr;
}

Crossing* Streets::crossing(LaneId id) const {
  const auto found = crossings_.find(id.key);
  return found != crossings_.end() ? found->second : nullptr;
}

std::vector<Link*> Streets::near(const DVec2& centre, double radius) const {
  const Rect area = Rect{centre, centre}.grown(radius);
  const auto touches = [&](const Link* link) { return link->bounds.overlaps(area); };
  std::vector<Link*> found;
  for (const auto& [place, tile] : tiles_) {
    if (!place.area().grown(lane_overhang).overlaps(area)) {
      continue;
    }
    for (const Block& block : tile.blocks) {
      if (block.bounds.overlaps(area)) {
        std::ranges::copy_if(block.roads, std::back_inserter(found), touches);
        std::ranges::copy_if(block.turns, std::back_inserter(found), touches);
      }
    }
  }
  return found;
}

Outlook Streets::outlook(Link& link) {
  if (std::exchange(link.outlook_edition, edition_) == edition_) {
    return link.outlook;
  }
  link.outlook = Outlook::open;  // A search that comes back here has found a loop.
  Outlook best = link.next.size() < link.lane.next().size()  ? Outlook::open
                 : link.next.empty() && link.twin != nullptr ? Outlook::blind
                                                             : Outlook::trap;
  for (Link* onward : link.next) {
    best = best == Outlook::open ? best : std::min(best, outlook(*onward));
  }
  return link.outlook = best;
}

bool Streets::is_pocket(Link& link) const {
  constexpr std::size_t largest = 150;  // Lanes.
  if (link.pocket_edition == edition_) {
    return link.pocket;
  }
  std::vector<const Link*> reached{&link};
  link.pocket = true;
  for (std::size_t index = 0; link.pocket && index < reached.size(); ++index) {
    const Link& here = *reached[index];
    link.pocket = reached.size() < largest && here.next.size() == here.lane.next().size() &&
                  (here.pocket_edition != edition_ || here.pocket);
    std::ranges::copy_if(here.next, std::back_inserter(reached), [&](const Link* onward) {
      return !std::ranges::contains(reached, onward);
    });
  }
  link.pocket_edition = edition_;
  return link.pocket;
}

}  // namespace sprawl::traffic
