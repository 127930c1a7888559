#include "world/road_graph.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr std::size_t most_loaded_tiles = 100;  ///< Players all over a city use them all.

/// The segment that holds a distance along some points, and the share of it that lies before.
std::pair<std::size_t, float> segment_at(std::span<const Vec3> points, float along) {
  for (std::size_t segment = 0;; ++segment) {
    const float length = glm::distance(points[segment], points[segment + 1]);
    if (along <= length || segment + 2 == points.size()) {
      return {segment, std::clamp(along / length, 0.0F, 1.0F)};
    }
    along -= length;
  }
}

}  // namespace

DVec3 LaneView::position_at(float along) const {
  const auto [segment, share] = segment_at(data_->points_of(*lane_), along);
  return glm::mix(point(segment), point(segment + 1), double{share});
}

Vec3 LaneView::direction_at(float along) const {
  const std::span<const Vec3> points = data_->points_of(*lane_);
  const std::size_t segment = segment_at(points, along).first;
  return glm::normalize(points[segment + 1] - points[segment]);
}

float LaneView::tightest_radius() const {
  const std::span<const Vec3> points = data_->points_of(*lane_);
  float sharpest = 1e-4F;  // Radians a metre.
  for (std::size_t index = 1; index + 1 < points.size(); ++index) {
    const Vec2 before = from_above(points[index] - points[index - 1]);
    const Vec2 after = from_above(points[index + 1] - points[index]);
    const float turn = std::abs(std::atan2(cross(before, after), glm::dot(before, after)));
    sharpest = std::max(sharpest, 2.0F * turn / (glm::length(before) + glm::length(after)));
  }
  return 1.0F / sharpest;
}

RoadGraph::RoadGraph(const std::shared_ptr<const CookedWorld>& world)
    : RoadGraph(world->info().tiles, [world](Tile tile) { return world->lanes(tile); }) {}

const std::shared_ptr<const LaneTile>& RoadGraph::load(Tile tile) {
  auto found = loaded_.find(tile);
  if (found == loaded_.end()) {
    if (loaded_.size() == most_loaded_tiles) {
      loaded_.erase(std::ranges::min_element(
          loaded_, {}, [](const auto& entry) { return entry.second.last_use; }));
    }
    Result<LaneTile> data = range_.contains(tile) ? source_(tile) : LaneTile{};
    if (!data && status_) {
      status_ = std::unexpected(data.error());
    }
    auto shared = std::make_shared<const LaneTile>(std::move(data).value_or(LaneTile{}));
    found = loaded_.emplace(tile, LoadedTile{std::move(shared)}).first;
  }
  found->second.last_use = ++uses_;
  return found->second.data;
}

std::optional<LaneView> RoadGraph::lane(LaneId id) {
  const std::shared_ptr<const LaneTile>& data = load(id.tile);
  const auto found = std::ranges::lower_bound(data->lanes, id.key, {}, &Lane::key);
  if (found == data->lanes.end() || found->key != id.key) {
    return std::nullopt;
  }
  return LaneView(data, id.tile, *found);
}

std::vector<LaneView> RoadGraph::lanes_in(Tile tile) {
  const std::shared_ptr<const LaneTile>& data = load(tile);
  std::vector<LaneView> views;
  views.reserve(data->lanes.size());
  for (const Lane& lane : data->lanes) {
    views.emplace_back(data, tile, lane);
  }
  return views;
}

std::optional<LanePlace> RoadGraph::best_near(const DVec2& point, double radius,
                                              const Penalty& penalty) {
  std::optional<LanePlace> best;
  double best_score = std::numeric_limits<double>::max();
  const auto consider = [&](const LaneView& lane) {
    float along = 0.0F;
    for (std::size_t index = 0; index + 1 < lane.point_count(); ++index) {
      const DVec3 start = lane.point(index);
      const DVec3 step = lane.point(index + 1) - start;
      const DVec2 flat = from_above(step);
      const double share =
          std::clamp(glm::dot(point - from_above(start), flat) / glm::dot(flat, flat), 0.0, 1.0);
      const double distance = glm::distance(point, from_above(start + step * share));
      if (distance <= radius && distance < best_score) {
        const LanePlace place{lane.id(), along + static_cast<float>(share * glm::length(step)),
                              start + step * share, Vec3(glm::normalize(step))};
        if (const double score = distance + penalty(place); score < best_score) {
          best_score = score;
          best = place;
        }
      }
      along += static_cast<float>(glm::length(step));
    }
  };
  const Rect reach = Rect{point, point}.grown(radius + lane_overhang);
  for (int index = 0; index < range_.count(); ++index) {
    if (const Tile tile = range_.at(index); tile.area().overlaps(reach)) {
      for (const LaneView& lane : lanes_in(tile)) {
        if (lane->kind == LaneKind::road &&
            glm::distance(point, from_above(lane.point(0))) <= radius + lane->length) {
          consider(lane);
        }
      }
    }
  }
  return best;
}

std::optional<LanePlace> RoadGraph::nearest(const DVec2& point, double radius) {
  return best_near(point, radius, [](const LanePlace&) { return 0.0; });
}

std::optional<LanePlace> RoadGraph::nearest(const DVec3& point, const Vec3& facing, double radius) {
  constexpr double metres_per_metre_of_height = 3.0;
  constexpr double metres_per_quarter_turn = 5.0;
  return best_near(from_above(point), radius, [&](const LanePlace& place) {
    return metres_per_metre_of_height * std::abs(place.position.y - point.y) +
           metres_per_quarter_turn * std::max(0.0F, 1.0F - glm::dot(place.direction, facing));
  });
}

}  // namespace sprawl
