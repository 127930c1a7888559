// The cooked geometry that one tile's bake depends on.
#pragma once

#include <array>
#include <vector>

#include "world/view_cells.hpp"

namespace sprawl {

/// Rings of sectors that may hold a building which a cell's horizon reaches.
inline constexpr int occluding_rings = 2;
static_assert(horizon_reaches.back() + view_cell_size + sector_overhang <=
              occluding_rings * sector_size);

/// Counter-clockwise from the front.
using Triangle = std::array<Vec3, 3>;

/// Positions are relative to the sector's corner.
struct SectorTriangles {
  std::vector<Triangle> solid;   ///< The collision of its buildings.
  std::vector<Triangle> roofs;   ///< Those that are drawn. A building that is a prefab has none.
  std::vector<Triangle> buried;  ///< Roads under the ground.
  std::vector<TerrainPatch> ground;  ///< One, or none beyond the world's edge.
};

/// A tile's sectors, and `occluding_rings` of those round it.
class Vicinity {
 public:
  [[nodiscard]] static Result<Vicinity> read(const CookedWorld& world, Tile tile);

  [[nodiscard]] SectorRange sectors() const { return sectors_; }
  [[nodiscard]] const SectorTriangles& shapes(Sector sector) const {
    return shapes_[sectors_.index_of(sector)];
  }
  /// From the corner of the first sector to that of `sector`.
  [[nodiscard]] Vec2 offset_of(Sector sector) const {
    return sector.corner() - sectors_.first.corner();
  }
  /// Of all that the cells of one of the tile's own sectors depend on.
  [[nodiscard]] std::uint64_t hash_round(Sector sector) const;

 private:
  /// `point` is relative to the corner of `sector`.
  [[nodiscard]] bool is_buried(Sector sector, const Vec3& point) const;

  SectorRange sectors_;
  std::vector<SectorTriangles> shapes_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace sprawl
