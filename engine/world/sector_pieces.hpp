// What is cooked for a sector besides its ground. X and Z are relative to the sector's corner, and
// Y is above sea level. A thing belongs to one sector, and may reach out of it.
#pragma once

#include <cstdint>
#include <vector>

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "core/hash.hpp"

namespace sprawl {

/// Metres that solid things may reach out of their sector. Larger ones are cooked in parts.
inline constexpr float sector_overhang = 64.0F;

/// What a ray or a wheel has met.
enum class Hit : std::uint8_t { terrain, road, building, water, object };

/// Front faces are counter-clockwise. Kerbs, pavements and parapets are `road`. Water stops rays
/// only.
struct CollisionMesh {
  Hit kind = Hit::building;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;

  void members(this auto& self, auto& visit) { visit(self.kind, self.vertices, self.indices); }
};

/// A prefab that stands in the sector, such as a tree or a lamp.
struct Placement {
  StableId id = 0;
  Vec3 position{};
  float yaw = 0.0F;  ///< Radians about +Y.
  float scale = 1.0F;
  Colour tint;
  std::uint64_t prefab = 0;  ///< `hash_text` of its name.
};

struct BuildingOutline {
  StableId id = 0;
  Box bounds;
};

/// All that the simulation needs.
struct SectorSolids {
  std::vector<CollisionMesh> meshes;  ///< At most one of each kind.
  std::vector<BuildingOutline> buildings;
  std::vector<Placement> placements;

  void members(this auto& self, auto& visit) {
    visit(self.meshes, self.buildings, self.placements);
  }
};

/// All that is drawn nearby. Meshes may be empty.
struct SectorLook {
  Mesh raised;  ///< Buildings, bridges and walls, which cast shadows.
  Mesh flat;    ///< Roads and water, which cast none.
  std::vector<Placement> placements;

  void members(this auto& self, auto& visit) { visit(self.raised, self.flat, self.placements); }
};

/// An entity of a sector's file, with its nested prefabs and overrides worked in.
struct PlacedEntity {
  StableId id = 0;
  Prefab prefab;  ///< Its root's pose is where it stands.

  void members(this auto& self, auto& visit) { visit(self.id, self.prefab); }
};

/// Become entities of the scene while the sector is active.
struct SectorEntities {
  std::vector<PlacedEntity> placed;  ///< In order of id.

  void members(this auto& self, auto& visit) { visit(self.placed); }
};

/// Stands in for the looks of a tile's sectors at middle distance, in `index_in_tile` order.
struct TileOutlines {
  std::vector<Mesh> sectors;

  void members(this auto& self, auto& visit) { visit(self.sectors); }
};

}  // namespace sprawl
