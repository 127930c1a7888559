#include "cook/pavement.hpp"

#include <algorithm>

#include "roads/curves.hpp"
#include "roads/road_settings.hpp"

namespace sprawl {

Pavement::Pavement(const LaneTile& lanes, const Lane& lane, Tile tile) : lane_(&lane) {
  for (const Vec3& point : lanes.points_of(lane)) {
    const DVec3 world = DVec3(point) + at_height(tile.corner(), 0.0);
    along_.push_back(middle_.empty() ? 0.0 : along_.back() + glm::distance(middle_.back(), world));
    middle_.push_back(world);
  }
  const auto heading = [&](std::size_t from) {
    from = std::min(from, middle_.size() - 2);
    return glm::normalize(from_above(middle_[from + 1] - middle_[from]));
  };
  for (std::size_t index = 0; index < middle_.size(); ++index) {
    const DVec2 sum = heading(index) + heading(std::max(index, 1UZ) - 1);
    outward_.push_back(right_of(sum) / std::max(glm::length(sum), 0.5));
  }
}

DVec3 Pavement::at(double along, double across) const {
  const std::size_t next =
      std::upper_bound(along_.begin() + 1, along_.end() - 1, along) - along_.begin();
  const double share = (along - along_[next - 1]) / (along_[next] - along_[next - 1]);
  const double out = across - width() / 2.0;
  return glm::mix(middle_[next - 1], middle_[next], share) +
         at_height(glm::mix(outward_[next - 1], outward_[next], share) * out,
                   RoadSettings{}.pavement_fall * out);
}

DVec2 Pavement::locate(const DVec2& point) const {
  DVec2 best{};
  double nearest = std::numeric_limits<double>::max();
  for (std::size_t next = 1; next < middle_.size(); ++next) {
    const Edge edge{from_above(middle_[next - 1]), from_above(middle_[next])};
    if (const double distance = edge.distance_to(point); distance < nearest) {
      nearest = distance;
      best = {
          std::lerp(along_[next - 1], along_[next], share_along(edge.from, edge.to, point)),
          width() / 2.0 + std::copysign(distance, glm::dot(point - edge.from, edge.outwards()))};
    }
  }
  return best;
}

Rect Pavement::bounds() const {
  Rect bounds;
  for (const DVec3& point : middle_) {
    bounds.add(from_above(point));
  }
  return bounds;
}

Clutter::Clutter(const Site& site, TileGeometry& geometry) {
  for (const SectorGeometry& sector : geometry.sectors()) {
    for (const Placement& placement : sector.solids.placements) {
      const DVec3 foot = DVec3(placement.position) + at_height(sector.sector.corner(), 0.0);
      post_index_.add({from_above(foot), from_above(foot)}, posts_.size());
      posts_.push_back(foot);
    }
  }
  for (const Strip& strip : site.source.own().strips) {
    for (std::size_t next = 1; next < strip.points.size() && strip.use != StripUse::footpath;
         ++next) {
      strip_index_.add(bounds_of(std::span(strip.points).subspan(next - 1, 2)).grown(strip.width),
                       strips_.size());
      strips_.push_back({{strip.points[next - 1], strip.points[next]}, strip.width / 2.0});
    }
  }
}

std::vector<DVec2> Clutter::posts_on(const Pavement& pavement, double reach) const {
  constexpr double same_level = 2.0;  // Metres.
  std::vector<DVec2> found;
  for (const std::uint32_t index : post_index_.near(pavement.bounds().grown(reach))) {
    const DVec2 place = pavement.locate(from_above(posts_[index]));
    if (place.y > 0.0 && place.y < reach &&
        std::abs(pavement.at(place.x, place.y).y - posts_[index].y) < same_level) {
      found.push_back(place);
    }
  }
  std::ranges::sort(found, PointOrder{});
  return found;
}

bool Clutter::has_post(const DVec2& point, double margin) const {
  return std::ranges::any_of(post_index_.near(point, margin), [&](std::uint32_t index) {
    return glm::distance(from_above(posts_[index]), point) < margin;
  });
}

bool Clutter::has_strip(const DVec2& point, double margin) const {
  return std::ranges::any_of(strip_index_.near(point, margin), [&](std::uint32_t index) {
    return strips_[index].edge.distance_to(point) < margin + strips_[index].half_width;
  });
}

}  // namespace sprawl
