#include "physics/sector_shapes.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/UnorderedSet.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

#include "core/profile.hpp"
#include "physics/jolt.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

/// Empty where there is nothing to collide with.
using Built = JPH::ShapeSettings::ShapeResult;

Built ground_shape(const TerrainPatch& ground) {
  constexpr float nothing = JPH::HeightFieldShapeConstants::cNoCollisionValue;
  JPH::HeightFieldShapeSettings settings(ground.heights.data(), JPH::Vec3::sZero(),
                                         {terrain_spacing, 1.0F, terrain_spacing}, patch_samples);
  bool any_ground = false;
  for (std::size_t sample = 0; sample < ground.cover.size(); ++sample) {
    if (ground.cover[sample] == Cover::hole) {
      settings.mHeightSamples[sample] = nothing;
    } else {
      any_ground = true;
    }
  }
  return any_ground ? settings.Create() : Built();
}

Built mesh_shape(const CollisionMesh& mesh) {
  JPH::VertexList vertices;
  vertices.reserve(mesh.vertices.size());
  for (const Vec3& vertex : mesh.vertices) {
    vertices.emplace_back(vertex.x, vertex.y, vertex.z);
  }
  JPH::IndexedTriangleList triangles;
  triangles.reserve(mesh.indices.size() / 3);
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    triangles.emplace_back(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2],
                           0);
  }
  // This drops triangles that are repeated or have no area.
  JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
  settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
  return settings.mIndexedTriangles.empty() ? Built() : settings.Create();
}

JPH::Quat turn_of(const Placement& placement) {
  return JPH::Quat::sRotation(JPH::Vec3::sAxisY(), placement.yaw);
}

SectorShapes::Parts::Fixture fixture_of(const Placement& placement,
                                        std::span<const PrefabSolid> solids) {
  SectorShapes::Parts::Fixture fixture{.placement = placement};
  const JPH::Quat turn = turn_of(placement);
  for (const PrefabSolid& solid : solids) {
    const Vec3 half_size = solid.half_size * placement.scale;
    const JPH::Vec3 centre =
        to_jolt(placement.position) + turn * to_jolt(solid.centre * placement.scale);
    fixture.solids.emplace_back(from_jolt(centre),
                                new JPH::BoxShape(to_jolt(half_size), rounding_of(half_size)));
    const JPH::AABox bounds = fixture.solids.back().box->GetLocalBounds().Transformed(
        JPH::Mat44::sRotationTranslation(turn, centre));
    fixture.bounds.add(from_jolt(bounds.mMin));
    fixture.bounds.add(from_jolt(bounds.mMax));
  }
  return fixture;
}

}  // namespace

Built SectorShapes::Parts::scenery_shape(std::span<const StableId> gone) const {
  JPH::StaticCompoundShapeSettings settings;
  for (const Fixture& fixture : fixtures) {
    if (!std::ranges::binary_search(gone, fixture.placement.id)) {
      for (const Solid& solid : fixture.solids) {
        settings.AddShape(to_jolt(solid.position), turn_of(fixture.placement), solid.box);
      }
    }
  }
  return settings.mSubShapes.empty() ? Built() : settings.Create();
}

Result<PrefabSolids> read_prefab_solids(const CookedWorld& world) {
  PrefabSolids solids;
  for (const std::string& name : world.manifest().prefabs) {
    Result<Prefab> prefab = world.prefab(name);
    SPRAWL_TRY(prefab);
    solids[hash_text(name)] = std::move(prefab->solids);
  }
  return solids;
}

Result<SectorShapes> SectorShapes::build(Sector sector, const TerrainPatch& ground,
                                         const SectorSolids& solids, const PrefabSolids& prefabs) {
  SPRAWL_ZONE("sector shapes");
  start_jolt();
  std::vector<std::pair<Hit, Built>> built;
  built.emplace_back(Hit::terrain, ground_shape(ground));
  for (const CollisionMesh& mesh : solids.meshes) {
    built.emplace_back(mesh.kind, mesh_shape(mesh));
  }
  auto parts = std::make_shared<Parts>();
  for (const Placement& placement : solids.placements) {
    if (const auto prefab = prefabs.find(placement.prefab);
        prefab != prefabs.end() && !prefab->second.empty()) {
      parts->fixtures.push_back(fixture_of(placement, prefab->second));
      parts->fixture_bounds.push_back(parts->fixtures.back().bounds);
    }
  }
  built.emplace_back(Hit::object, parts->scenery_shape({}));

  SectorShapes shapes;
  shapes.bytes_ = parts->fixtures.size() * (sizeof(Parts::Fixture) + sizeof(Parts::Solid));
  JPH::Shape::VisitedShapes counted;
  for (const auto& [kind, shape] : built) {
    if (shape.HasError()) {
      return fail("sector {}, {}: a collision shape cannot be built: {}", sector.x, sector.z,
                  shape.GetError().c_str());
    }
    if (shape.IsValid()) {
      parts->all.push_back({kind, shape.Get().GetPtr()});
      shapes.bytes_ += shape.Get()->GetStatsRecursive(counted).mSizeBytes;
    }
  }
  shapes.sector_ = sector;
  shapes.parts_ = std::move(parts);
  return shapes;
}

}  // namespace sprawl
