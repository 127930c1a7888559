// A world's lanes, loaded tile by tile as they are asked for, so memory does not grow with the map.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "world/cooked_world.hpp"
#include "world/lanes.hpp"

namespace sprawl {

/// A lane in world positions. It keeps its tile in memory.
class LaneView {
 public:
  LaneView(std::shared_ptr<const LaneTile> data, Tile tile, const Lane& lane)
      : data_(std::move(data)), tile_(tile), lane_(&lane) {}

  [[nodiscard]] LaneId id() const { return {tile_, lane_->key}; }
  [[nodiscard]] const Lane* operator->() const { return lane_; }
  [[nodiscard]] std::span<const LaneId> next() const { return data_->links_of(lane_->next); }
  [[nodiscard]] std::span<const LaneId> conflicts() const {
    return data_->links_of(lane_->conflicts);
  }

  [[nodiscard]] std::size_t point_count() const { return lane_->points.count; }
  [[nodiscard]] DVec3 point(std::size_t index) const {
    return DVec3(data_->points_of(*lane_)[index]) + at_height(tile_.corner(), 0.0);
  }
  /// `along` is in metres from the start, and is clamped to the lane.
  [[nodiscard]] DVec3 position_at(float along) const;
  [[nodiscard]] Vec3 direction_at(float along) const;
  /// The radius of its sharpest bend, in metres.
  [[nodiscard]] float tightest_radius() const;

 private:
  std::shared_ptr<const LaneTile> data_;
  Tile tile_;
  const Lane* lane_;
};

struct LanePlace {
  LaneId lane;
  float along = 0.0F;  ///< Metres from the lane's start.
  DVec3 position{};
  Vec3 direction{};
};

/// For one thread at a time. Answers never depend on what happens to be loaded.
class RoadGraph {
 public:
  using TileSource = std::function<Result<LaneTile>(Tile)>;

  explicit RoadGraph(const std::shared_ptr<const CookedWorld>& world);
  RoadGraph(TileRange tiles, TileSource source) : range_(tiles), source_(std::move(source)) {}

  [[nodiscard]] std::optional<LaneView> lane(LaneId id);
  [[nodiscard]] std::vector<LaneView> lanes_in(Tile tile);

  /// The nearest place on a `road` lane, seen from above, within `radius` metres.
  [[nodiscard]] std::optional<LanePlace> nearest(const DVec2& point, double radius);
  /// Likewise for a vehicle, which prefers lanes at its own height that run the way it faces.
  [[nodiscard]] std::optional<LanePlace> nearest(const DVec3& point, const Vec3& facing,
                                                 double radius);

  /// A tile that cannot be read counts as having no lanes, and the first such error stays here.
  [[nodiscard]] const Result<>& status() const { return status_; }

 private:
  struct LoadedTile {
    std::shared_ptr<const LaneTile> data;
    std::uint64_t last_use = 0;
  };
  using Penalty = std::function<double(const LanePlace&)>;

  [[nodiscard]] const std::shared_ptr<const LaneTile>& load(Tile tile);
  [[nodiscard]] std::optional<LanePlace> best_near(const DVec2& point, double radius,
                                                   const Penalty& penalty);

  TileRange range_;
  TileSource source_;
  std::map<Tile, LoadedTile> loaded_;
  std::uint64_t uses_ = 0;
  Result<> status_;
};

}  // namespace sprawl
