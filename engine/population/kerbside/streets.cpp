#include "population/kerbside/streets.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "population/districts.hpp"
#include "scene/scene.hpp"
#include "world/cooked_world.hpp"

namespace sprawl::kerbside {
namespace {

struct StreetsSettings {
  double lead = 200.0;      ///< Metres beyond the radius within which tiles load, and are kept.
  double leap = 30.0;       ///< Metres in a tick. A player who moves farther has been put there.
  int newcomer_ticks = 45;  ///< Enough for the sectors round one to become active.
  std::uint64_t ticks_between_looks = 15;
};
constexpr StreetsSettings settings;

std::unique_ptr<NearTile> read_tile(const CookedWorld& world, Tile tile) {
  Result<StreetTile> cooked = world.tile_piece<StreetTile>(tile, streets_piece);
  if (!cooked) {
    log_warning("{}; nobody walks or parks there", cooked.error().message);
  }
  auto near = std::make_unique<NearTile>(std::move(cooked).value_or(StreetTile{}), tile);
  for (std::uint32_t index = 0; index < near->walkways.size(); ++index) {
    const Walkway& way = near->walkways[index];
    if (Quarter& quarter = near->quarters[way.sector]; way.kind == WalkwayKind::pavement) {
      quarter.pavements.push_back(index);
      quarter.metres += way.length;
    }
  }
  return near;
}

/// The second point of the segment that holds `along`.
std::size_t segment_at(std::span<const WalkPoint> points, float along) {
  const std::span<const WalkPoint> inner = points.subspan(1, points.size() - 2);
  return 1 + (std::ranges::upper_bound(inner, along, {}, &WalkPoint::along) - inner.begin());
}

}  // namespace

WayPlace Way::at(float along) const {
  const std::size_t next = segment_at(points(), along);
  const WalkPoint& from = points()[next - 1];
  const WalkPoint& to = points()[next];
  const float share = std::clamp((along - from.along) / (to.along - from.along), 0.0F, 1.0F);
  return {tile->to_world(glm::mix(from.position, to.position, share)),
          glm::normalize(from_above(to.position - from.position)),
          std::lerp(from.room, to.room, share)};
}

float Way::locate(const DVec3& point, float guess, float window) const {
  const std::span<const WalkPoint> all = points();
  const Vec2 local(from_above(point) - tile->tile.corner());
  std::pair best{std::numeric_limits<float>::max(), guess};
  for (std::size_t next = segment_at(all, guess - window);
       next < all.size() && all[next - 1].along <= guess + window; ++next) {
    const Vec2 start = from_above(all[next - 1].position);
    const Vec2 step = from_above(all[next].position) - start;
    const float share =
        std::clamp(glm::dot(local - start, step) / glm::dot(step, step), 0.0F, 1.0F);
    best = std::min(best, {glm::distance(local, start + step * share),
                           std::lerp(all[next - 1].along, all[next].along, share)});
  }
  return best.second;
}

Loader& Streets::loader() {
  return loader_ ? *loader_ : loader_.emplace();
}

void Streets::note_visitors(const Scene& scene) {
  std::erase_if(visitors_,
                [&](const auto& entry) { return scene.players().find(entry.first) == nullptr; });
  for (const Player& player : scene.players().all()) {
    const auto [entry, joined] = visitors_.try_emplace(player.id);
    Visitor& visitor = entry->second;
    // Among many, somebody is always new, and the streets round them fill out of sight.
    const bool is_new = !scene.players().are_many() &&
                        (joined || glm::distance(visitor.focus, player.focus) > settings.leap);
    visitor = {player.focus, is_new ? settings.newcomer_ticks : std::max(visitor.ticks_new - 1, 0)};
    has_newcomer_ |= visitor.ticks_new > 0;
  }
}

void Streets::request(Tile tile) {
  if (!tiles_.contains(tile) && !loading_.contains(tile)) {
    loading_[tile] = loader().load([world = world_, tile] { return read_tile(*world, tile); });
  }
}

void Streets::update(Scene& scene, double radius) {
  dropped_.clear();
  has_newcomer_ = false;
  const bool looks = scene.clock().ticks % settings.ticks_between_looks == 0;
  if (radius == 0.0 || !world_) {
    visitors_.clear();
    radius = -2.0 * settings.lead;
  } else {
    if (looks || !scene.players().are_many()) {
      note_visitors(scene);
    }
    if (!has_newcomer_ && !looks) {
      return;
    }
  }
  const auto distance_to = [&](Tile tile) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const auto& [id, visitor] : visitors_) {
      const DVec2 focus = from_above(visitor.focus);
      nearest = std::min(nearest, glm::distance(focus, tile.area().nearest(focus)));
    }
    return nearest;
  };
  const auto is_far = [&](const auto& entry) {
    return distance_to(entry.first) > radius + settings.lead;
  };
  std::erase_if(loading_, is_far);
  for (auto entry = tiles_.begin(); entry != tiles_.end();) {
    if (is_far(*entry)) {
      dropped_.push_back(std::move(entry->second));
    }
    entry = entry->second ? std::next(entry) : tiles_.erase(entry);
  }
  for (int index = 0; !visitors_.empty() && index < world_->info().tiles.count(); ++index) {
    const Tile tile = world_->info().tiles.at(index);
    const double distance = distance_to(tile);
    if (distance <= radius + settings.lead) {
      request(tile);
    }
    if (distance <= radius && !tiles_.contains(tile)) {  // A late one is waited for.
      tiles_[tile] = loading_.extract(tile).mapped().get();
      tiles_[tile]->salt = hash_pair(hash_pair(seed_, scene.clock().ticks), index);
    }
  }
}

NearTile* Streets::find(Tile tile) const {
  const auto found = tiles_.find(tile);
  return found != tiles_.end() ? found->second.get() : nullptr;
}

Way Streets::way(LaneId id) const {
  NearTile* tile = find(id.tile);
  if (tile == nullptr) {
    return {};
  }
  const auto found = std::ranges::lower_bound(tile->walkways, id.key, {}, &Walkway::key);
  return found != tile->walkways.end() && found->key == id.key ? Way{tile, &*found} : Way{};
}

std::optional<std::pair<Way, float>> Streets::nearest_pavement(const DVec3& point,
                                                               double radius) const {
  std::optional<std::pair<Way, float>> best;
  for (const auto& [tile, near] : tiles_) {
    if (!tile.area().grown(lane_overhang).contains(from_above(point))) {
      continue;
    }
    for (const Walkway& walkway : near->walkways) {
      const Way way{near.get(), &walkway};
      if (way->kind != WalkwayKind::pavement ||
          glm::distance(way.end(false), point) > radius + way->length) {
        continue;
      }
      const float along = way.locate(point, 0.0F, way->length);
      if (const double distance = glm::distance(way.at(along).position, point); distance < radius) {
        radius = distance;
        best = {way, along};
      }
    }
  }
  return best;
}

bool Streets::may_appear(const Scene& scene, const DVec3& foot, float height, float reach) const {
  const auto is_new_here = [&](const auto& entry) {
    return entry.second.ticks_new > 0 && glm::distance(entry.second.focus, foot) <= reach;
  };
  return (has_newcomer_ && std::ranges::any_of(visitors_, is_new_here)) ||
         !in_plain_view(scene, foot, height, reach);
}

double distance_to_players(const Scene& scene, const DVec3& point) {
  double nearest = std::numeric_limits<double>::infinity();
  for (const Player& player : scene.players().to_judge(from_above(point))) {
    nearest = std::min(nearest, glm::distance(from_above(player.focus), from_above(point)));
  }
  return nearest;
}

}  // namespace sprawl::kerbside
