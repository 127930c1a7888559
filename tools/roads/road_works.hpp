// The roads in and around one tile, as the cooker sees them: their shapes, their lanes, and what
// they ask of the ground and of everything that stands near them.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "map/height_grid.hpp"
#include "map/map.hpp"
#include "map/tile_geometry.hpp"

namespace sprawl {

struct Tubes;

/// A convex piece of carriageway or pavement.
struct RoadPatch {
  Polygon shape;
  float lowest = 0.0F;   ///< Metres; of its surface.
  float highest = 0.0F;  ///< Likewise.
  bool carriageway = true;
  bool on_bridge = false;
};

/// A place on a pavement or verge, by the kerb, where a lamp or a tree is in nobody's way.
struct KerbSpot {
  StableId id = 0;
  DVec3 position{};
  Vec2 towards_road{};
  RoadClass road_class = RoadClass::residential;
  bool for_lamp = true;         ///< Spots for lamps and for trees alternate.
  float pavement_width = 0.0F;  ///< Metres.
};

class RoadWorks {
 public:
  /// `roads` are the stored roads of the tile and of its neighbours.
  RoadWorks(std::span<const Road> roads, DrivingSide side, Tile tile);
  RoadWorks(RoadWorks&&) noexcept;
  ~RoadWorks();

  /// Cuts and fills the finest ground to meet the roads, then keeps it below them.
  void shape_ground(HeightGrid& ground) const;
  /// Lowers every corner of each cell that a road touches to below that road.
  void keep_below(HeightGrid& ground) const;

  /// Surfaces, kerbs, walls and bridges. `ground` has been shaped.
  void add_geometry(const HeightGrid& ground, TileGeometry& geometry) const;
  [[nodiscard]] LaneTile lanes() const;
  /// Fills in the counts of junctions, bridges and closed tunnels.
  void count(TileSummary& summary) const;

  /// Those in the open whose bounds overlap `area`, which lies within 256 m of the tile.
  [[nodiscard]] std::vector<RoadPatch> patches(const Rect& area) const;
  /// Likewise, the floors of tunnels. Their `highest` is that of the ceiling.
  [[nodiscard]] std::vector<RoadPatch> tunnel_patches(const Rect& area) const;
  [[nodiscard]] const Tubes& tubes() const;
  /// Whether any road, pavement, bridge or portal lies within `margin` metres of `point`.
  [[nodiscard]] bool covers(const DVec2& point, double margin) const;
  /// Those in the tile.
  [[nodiscard]] std::vector<KerbSpot> kerb_spots() const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace sprawl
