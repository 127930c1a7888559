// The cooked lane graph of one tile. Positions are relative to the tile's corner, and lie on the
// surface. A lane belongs to one tile, and may reach out of it by up to `lane_overhang`.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.hpp"
#include "world/grid.hpp"

namespace sprawl {

inline constexpr double lane_overhang = 256.0;  ///< Metres.

enum class DrivingSide : std::uint8_t { right, left };

/// From the most important road to the least.
enum class RoadClass : std::uint8_t {
  motorway,
  primary,
  secondary,
  tertiary,
  residential,
  service
};

enum class LaneKind : std::uint8_t {
  road,      ///< For vehicles, one way, from one junction to the next.
  junction,  ///< For vehicles, one way, across a junction from one `road` lane to another.
  pavement,  ///< For people, both ways.
  crossing,  ///< For people, both ways, over a road.
};

struct LaneId {
  Tile tile;
  StableId key = 0;

  auto operator<=>(const LaneId&) const = default;
};

/// A run of one of a `LaneTile`'s arrays.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct Lane {
  StableId key = 0;
  StableId road = 0;         ///< The map's road; for a junction lane, the one that it leaves.
  Run points;                ///< At least two, in the direction of travel.
  Run next;                  ///< Lanes that go on from its end; for people, from either end.
  Run conflicts;             ///< Junction lanes and crossings that cross it or merge with it.
  float length = 0.0F;       ///< Metres.
  float width = 0.0F;        ///< Metres.
  float speed_limit = 0.0F;  ///< Metres a second.
  LaneKind kind = LaneKind::road;
  RoadClass road_class = RoadClass::residential;
  std::uint8_t from_kerb = 0;  ///< 0 for the outermost lane of its direction.
  bool on_bridge = false;

  [[nodiscard]] bool for_vehicles() const { return kind <= LaneKind::junction; }
};

struct LaneTile {
  std::vector<Lane> lanes;  ///< Sorted by key.
  std::vector<Vec3> points;
  std::vector<LaneId> links;

  [[nodiscard]] std::span<const Vec3> points_of(const Lane& lane) const {
    return std::span(points).subspan(lane.points.first, lane.points.count);
  }
  [[nodiscard]] std::span<const LaneId> links_of(Run run) const {
    return std::span(links).subspan(run.first, run.count);
  }
  void members(this auto& self, auto& visit) { visit(self.lanes, self.points, self.links); }
};

}  // namespace sprawl
