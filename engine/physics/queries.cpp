#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

using Internals = PhysicsWorld::Internals;

class Filter final : public JPH::BroadPhaseLayerFilter,
                     public JPH::ObjectLayerFilter,
                     public JPH::BodyFilter {
 public:
  explicit Filter(const HitFilter& wanted) : wanted_(wanted) {}

  [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer tree) const override {
    return wanted_.moving || tree == JPH::BroadPhaseLayer(0);
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
    return layer == moving_layer ? wanted_.moving : layer != layer_of(Hit::water) || wanted_.water;
  }
  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override {
    return from_jolt(body) != wanted_.except;
  }
  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
    return wanted_.only == nullptr || (*wanted_.only)(body.GetUserData());
  }

 private:
  HitFilter wanted_;
};

JPH::Mat44 matrix_of(const BodyPose& pose) {
  return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
}

/// The contact is relative to `base`, which keeps it precise.
SurfaceHit hit_of(const Internals& world, const JPH::CollideShapeResult& contact, const Vec3& base,
                  float distance) {
  return {.kind = kind_of(world.body(contact.mBodyID2)),
          .position = base + from_jolt(contact.mContactPointOn2),
          .normal = from_jolt((-contact.mPenetrationAxis).NormalizedOr(JPH::Vec3::sAxisY())),
          .distance = distance,
          .body = from_jolt(contact.mBodyID2)};
}

std::optional<SurfaceHit> sweep(const Internals& world, const JPH::Shape& shape,
                                const BodyPose& start, const Vec3& path, const HitFilter& wanted) {
  const JPH::RShapeCast cast(&shape, JPH::Vec3::sOne(), matrix_of(start), to_jolt(path));
  JPH::ShapeCastSettings settings;
  settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
  const Filter filter(wanted);
  world.system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, to_jolt(start.position),
                                                     nearest, filter, filter, filter);
  if (!nearest.HadHit()) {
    return std::nullopt;
  }
  return hit_of(world, nearest.mHit, start.position, nearest.mHit.mFraction * glm::length(path));
}

}  // namespace

std::optional<SurfaceHit> PhysicsWorld::cast_ray(const Vec3& start, const Vec3& path,
                                                 const HitFilter& filter) const {
  const JPH::RRayCast ray(to_jolt(start), to_jolt(path));
  const Filter jolt_filter(filter);
  JPH::RayCastResult result;
  if (!internals_->system.GetNarrowPhaseQueryNoLock().CastRay(ray, result, jolt_filter, jolt_filter,
                                                              jolt_filter)) {
    return std::nullopt;
  }
  const JPH::Body& body = internals_->body(result.mBodyID);
  const JPH::Vec3 position = ray.GetPointOnRay(result.mFraction);
  const Vec3 normal = from_jolt(body.GetWorldSpaceSurfaceNormal(result.mSubShapeID2, position));
  return SurfaceHit{.kind = kind_of(body),
                    .position = from_jolt(position),
                    .normal = glm::dot(normal, path) > 0.0F ? -normal : normal,
                    .distance = result.mFraction * glm::length(path),
                    .body = from_jolt(result.mBodyID)};
}

std::optional<SurfaceHit> PhysicsWorld::sweep_sphere(const Vec3& start, float radius,
                                                     const Vec3& path,
                                                     const HitFilter& filter) const {
  const JPH::SphereShape sphere(radius);
  sphere.SetEmbedded();
  return sweep(*internals_, sphere, {start}, path, filter);
}

std::optional<SurfaceHit> PhysicsWorld::sweep_box(const BodyPose& start, const Vec3& half_size,
                                                  const Vec3& path, const HitFilter& filter) const {
  const JPH::BoxShape box(to_jolt(half_size), 0.0F);
  box.SetEmbedded();
  return sweep(*internals_, box, start, path, filter);
}

std::optional<SurfaceHit> PhysicsWorld::overlap_box(const BodyPose& pose, const Vec3& half_size,
                                                    const HitFilter& filter) const {
  const JPH::BoxShape box(to_jolt(half_size), 0.0F);
  box.SetEmbedded();
  JPH::CollideShapeSettings settings;
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
  JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
  const Filter jolt_filter(filter);
  internals_->system.GetNarrowPhaseQueryNoLock().CollideShape(
      &box, JPH::Vec3::sOne(), matrix_of(pose), settings, to_jolt(pose.position), deepest,
      jolt_filter, jolt_filter, jolt_filter);
  if (!deepest.HadHit()) {
    return std::nullopt;
  }
  return hit_of(*internals_, deepest.mHit, pose.position, deepest.mHit.mPenetrationDepth);
}

std::vector<std::uint64_t> PhysicsWorld::moving_within(const CollisionShape& shape,
                                                       const BodyPose& pose) const {
  const JPH::Shape& volume = *shape.jolt().shape;
  JPH::CollideShapeSettings settings;
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  JPH::ClosestHitPerBodyCollisionCollector<JPH::CollideShapeCollector> found;
  internals_->system.GetNarrowPhaseQueryNoLock().CollideShape(
      &volume, JPH::Vec3::sOne(), matrix_of(pose).PreTranslated(volume.GetCenterOfMass()), settings,
      to_jolt(pose.position), found, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(1)));
  std::vector<std::uint64_t> owners;
  owners.reserve(found.mHits.size());
  for (const JPH::CollideShapeResult& hit : found.mHits) {
    owners.push_back(internals_->body(hit.mBodyID2).GetUserData());
  }
  std::ranges::sort(owners);
  owners.erase(std::ranges::unique(owners).begin(), owners.end());  // A ragdoll has many bodies.
  return owners;
}

}  // namespace sprawl
