#include "physics/vehicle_queries.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/internals.hpp"
#include "physics/water.hpp"

namespace sprawl {
namespace {

bool will_touch(const JPH::Body& mover, const JPH::Body& other, float seconds) {
  constexpr float least_speed = 0.3F;  // Metres a second.
  constexpr float reach = 0.1F;        // Metres, since the solver acts just before a touch.
  const JPH::Vec3 closing = mover.GetLinearVelocity() - other.GetLinearVelocity();
  if (!(closing.Length() > least_speed)) {
    return false;
  }
  const JPH::RShapeCast cast(mover.GetShape(), JPH::Vec3::sOne(), mover.GetCenterOfMassTransform(),
                             closing * seconds + closing.Normalized() * reach);
  JPH::AnyHitCollisionCollector<JPH::CastShapeCollector> found;
  other.GetTransformedShape().CastShape(cast, {}, mover.GetPosition(), found);
  return found.HadHit();
}

}  // namespace

std::vector<std::uint64_t> vehicles_in_the_way(const PhysicsWorld& world, BodyId body,
                                               float seconds) {
  constexpr float fastest_other = 40.0F;  // Metres a second.
  const PhysicsWorld::Internals& inside = world.internals();
  const JPH::Body& mover = inside.body(to_jolt(body));
  JPH::AABox around = mover.GetWorldSpaceBounds();
  around.ExpandBy((mover.GetLinearVelocity().Abs() + JPH::Vec3::sReplicate(fastest_other)) *
                  seconds);
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> near;
  inside.system.GetBroadPhaseQuery().CollideAABox(
      around, near, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(1)));
  std::vector<std::uint64_t> owners;
  for (const JPH::BodyID id : near.mHits) {
    const JPH::Body& other = inside.body(id);
    // The broad phase's own bounds are loose, by an amount that varies from run to run.
    if (other.IsKinematic() && other.GetCollisionGroup().GetGroupID() == 1U << vehicle_layer &&
        other.GetWorldSpaceBounds().Overlaps(around) &&
        mover.GetCollisionGroup().CanCollide(other.GetCollisionGroup()) &&
        will_touch(mover, other, seconds)) {
      owners.push_back(other.GetUserData());
    }
  }
  return owners;
}

std::optional<float> still_water_level(const PhysicsWorld& world, const Vec3& place, float reach) {
  const JPH::RRayCast ray(to_jolt(place + Vec3(0.0F, reach, 0.0F)), {0.0F, -2.0F * reach, 0.0F});
  JPH::RayCastResult hit;
  if (!world.internals().system.GetNarrowPhaseQueryNoLock().CastRay(
          ray, hit, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(0)),
          JPH::SpecifiedObjectLayerFilter(layer_of(Hit::water)))) {
    return std::nullopt;
  }
  return ray.GetPointOnRay(hit.mFraction).GetY();
}

}  // namespace sprawl
