#include "bake/vicinity.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr float least_burial = 2.0F;  ///< Metres of ground over a road that make it a tunnel.

SectorRange with_rings(Sector first, Sector last) {
  return {{first.x - occluding_rings, first.z - occluding_rings},
          {last.x + occluding_rings, last.z + occluding_rings}};
}

std::vector<Triangle> triangles_of(const SectorSolids& solids, Hit kind) {
  std::vector<Triangle> triangles;
  for (const CollisionMesh& mesh : solids.meshes) {
    for (std::size_t first = 0; mesh.kind == kind && first < mesh.indices.size(); first += 3) {
      triangles.push_back({mesh.vertices[mesh.indices[first]],
                           mesh.vertices[mesh.indices[first + 1]],
                           mesh.vertices[mesh.indices[first + 2]]});
    }
  }
  return triangles;
}

std::vector<Triangle> roofs_of(const Mesh& mesh) {
  std::vector<Triangle> roofs;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](int which) { return mesh.vertices[mesh.indices[first + which]]; };
    const Surface surface = corner(0).material.surface;
    if (surface == Surface::roof_flat || surface == Surface::roof_tiles) {
      roofs.push_back({corner(0).position, corner(1).position, corner(2).position});
    }
  }
  return roofs;
}

/// All of its roads count as buried, until the ground round it is known.
Result<SectorTriangles> read_shapes(const CookedWorld& world, Sector sector) {
  const Result<SectorSolids> solids = world.solids(sector);
  SPRAWL_TRY(solids);
  const Result<TerrainPatch> ground = world.terrain({sector});
  SPRAWL_TRY(ground);
  SectorTriangles shapes{.solid = triangles_of(*solids, Hit::building),
                         .buried = triangles_of(*solids, Hit::road),
                         .ground = {*ground}};
  if (!shapes.solid.empty()) {
    const Result<SectorLook> look = world.look(sector);
    SPRAWL_TRY(look);
    shapes.roofs = roofs_of(look->raised);
  }
  return shapes;
}

}  // namespace

Result<Vicinity> Vicinity::read(const CookedWorld& world, Tile tile) {
  Vicinity vicinity;
  vicinity.sectors_ =
      with_rings(sector_in_tile(tile, 0), sector_in_tile(tile, sectors_per_tile - 1));
  for (int index = 0; index < vicinity.sectors_.count(); ++index) {
    const Sector sector = vicinity.sectors_.at(index);
    Result<SectorTriangles> shapes =
        world.contains(sector) ? read_shapes(world, sector) : SectorTriangles{};
    SPRAWL_TRY(shapes);
    vicinity.shapes_.push_back(std::move(*shapes));
  }
  for (int index = 0; index < vicinity.sectors_.count(); ++index) {
    SectorTriangles& shapes = vicinity.shapes_[index];
    std::erase_if(shapes.buried, [&](const Triangle& road) {
      return std::ranges::none_of(road, [&](const Vec3& corner) {
        return vicinity.is_buried(vicinity.sectors_.at(index), corner);
      });
    });
    // The ground is hashed by its parts, since a patch has padding.
    std::uint64_t hash =
        hash_pair(hash_bytes(to_bytes(shapes.solid)), hash_bytes(to_bytes(shapes.roofs)));
    hash = hash_bytes(to_bytes(shapes.buried), hash);
    for (const TerrainPatch& ground : shapes.ground) {
      hash = hash_bytes(to_bytes(ground.heights), hash_bytes(to_bytes(ground.cover), hash));
    }
    vicinity.hashes_.push_back(hash);
  }
  return vicinity;
}

bool Vicinity::is_buried(Sector sector, const Vec3& point) const {
  const DVec2 place = sector.corner() + DVec2(from_above(point));
  const Sector under = Sector::containing(place);
  if (!sectors_.contains(under) || shapes(under).ground.empty()) {
    return false;
  }
  const Vec2 cells = Vec2(place - under.corner()) / terrain_spacing;
  return point.y < shapes(under).ground.front().height_at(cells) - least_burial;
}

std::uint64_t Vicinity::hash_round(Sector sector) const {
  const SectorRange round = with_rings(sector, sector);
  std::uint64_t hash = 0;
  for (int index = 0; index < round.count(); ++index) {
    hash = hash_pair(hash, hashes_[sectors_.index_of(round.at(index))]);
  }
  return hash;
}

}  // namespace sprawl
