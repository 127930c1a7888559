#include "map/tile_geometry.hpp"

#include <algorithm>

namespace sprawl {

void SectorGeometry::add_solid(Hit kind, std::span<const FaceCorner> corners) {
  auto mesh = std::ranges::find(solids.meshes, kind, &CollisionMesh::kind);
  if (mesh == solids.meshes.end()) {
    mesh = solids.meshes.insert(mesh, {.kind = kind});
  }
  const auto first = static_cast<std::uint32_t>(mesh->vertices.size());
  for (const FaceCorner& corner : corners) {
    mesh->vertices.push_back(corner.position);
  }
  for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
    mesh->indices.insert(mesh->indices.end(), {first, first + corner - 1, first + corner});
  }
}

TileGeometry::TileGeometry(Tile tile) : tile_(tile) {
  for (int index = 0; index < sectors_per_tile; ++index) {
    sectors_[index].sector = sector_in_tile(tile, index);
  }
}

SectorGeometry* TileGeometry::sector_at(const DVec2& point) {
  const Sector sector = Sector::containing(point);
  return tile_of(sector) == tile_ ? &sectors_[index_in_tile(sector)] : nullptr;
}

}  // namespace sprawl
