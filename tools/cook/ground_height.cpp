#include "cook/ground_height.hpp"

#include "assets/pack.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {

Result<GroundHeight> GroundHeight::read(const Path& world, Sector sector) {
  const Result<Pack> pack = Pack::open(tile_pack(world, tile_of(sector)));
  SPRAWL_TRY(pack);
  const Result<TerrainPatch> terrain = pack->read<TerrainPatch>(terrain_piece({sector}));
  SPRAWL_TRY(terrain);
  GroundHeight ground;
  ground.terrain_ = std::make_unique<TerrainPatch>(*terrain);
  const Rect reach = sector.area().grown(1.0);
  const SectorRange around = SectorRange::touching(reach);  // A road may reach out of its own.
  for (int index = 0; index < around.count(); ++index) {
    const Sector other = around.at(index);
    const Result<Pack> owner = Pack::open(tile_pack(world, tile_of(other)));
    if (!owner) {
      continue;  // It is beyond the world's edge.
    }
    const Result<SectorSolids> solids = owner->read<SectorSolids>(solids_piece(other));
    SPRAWL_TRY(solids);
    const Vec3 shift(at_height(other.corner() - sector.corner(), 0.0));
    for (const CollisionMesh& mesh : solids->meshes) {
      for (std::size_t first = 0; mesh.kind == Hit::road && first < mesh.indices.size();
           first += 3) {
        const auto corner = [&](int number) {
          return mesh.vertices[mesh.indices[first + number]] + shift;
        };
        const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        if (normal.y > 0.5F * glm::length(normal)) {
          ground.roads_.push_back({corner(0), corner(1), corner(2)});
        }
      }
    }
  }
  return ground;
}

float GroundHeight::at(Vec2 point) const {
  constexpr float highest_road = 2.0F;  // Metres above the terrain. What is higher is a bridge.
  const float terrain =
      terrain_->height_at(glm::clamp(point / terrain_spacing, 0.0F, float{patch_cells}));
  float height = terrain;
  for (const auto& [first, second, third] : roads_) {
    const auto weight = [&](const Vec3& from, const Vec3& to) {
      return cross(from_above(from) - point, from_above(to) - point);
    };
    Vec3 weights(weight(second, third), weight(third, first), weight(first, second));
    weights /= weights.x + weights.y + weights.z;
    const float road = glm::dot(weights, Vec3(first.y, second.y, third.y));
    if (glm::all(glm::greaterThanEqual(weights, Vec3(-1e-4F))) && road < terrain + highest_road) {
      height = std::max(height, road);
    }
  }
  return height;
}

}  // namespace sprawl
