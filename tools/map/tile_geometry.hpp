// Collects what is built in one tile, sector by sector.
#pragma once

#include <array>

#include "assets/mesh_builder.hpp"
#include "world/grid.hpp"
#include "world/sector_pieces.hpp"

namespace sprawl {

/// What stands on a wall or a roof. The smaller it is, the sooner distance drops it.
enum class Fitting : std::uint8_t { large, small };

/// Positions are relative to the sector's corner. See `SectorLook` and `TileOutlines`.
struct SectorGeometry {
  Sector sector;
  MeshBuilder raised;
  std::array<MeshBuilder, 2> fittings;  ///< By `Fitting`. They join `raised` in its finer levels.
  MeshBuilder flat;
  MeshBuilder outline;
  SectorSolids solids;

  [[nodiscard]] Vec3 local(const DVec3& world) const {
    return {world - at_height(sector.corner(), 0.0)};
  }

  /// Adds a convex face, counter-clockwise from the front, to the collision mesh of its kind.
  void add_solid(Hit kind, std::span<const FaceCorner> corners);
};

class TileGeometry {
 public:
  explicit TileGeometry(Tile tile);

  [[nodiscard]] Tile tile() const { return tile_; }
  /// Null if the point lies in another tile, which then builds what stands there.
  [[nodiscard]] SectorGeometry* sector_at(const DVec2& point);
  [[nodiscard]] std::span<SectorGeometry> sectors() { return sectors_; }
  /// The far block, relative to the tile's corner.
  [[nodiscard]] MeshBuilder& skyline() { return skyline_; }

 private:
  Tile tile_;
  std::array<SectorGeometry, sectors_per_tile> sectors_;
  MeshBuilder skyline_;
};

}  // namespace sprawl
