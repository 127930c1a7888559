#include "physics/nearby_bodies.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include "core/ranking.hpp"
#include "physics/internals.hpp"

namespace sprawl {

NearbyBody body_seen_from(const PhysicsWorld& physics, BodyId body, const Vec3& point) {
  const JPH::Body& found = physics.internals().body(to_jolt(body));
  const JPH::Mat44 frame = found.GetCenterOfMassTransform();
  const JPH::AABox box = found.GetShape()->GetLocalBounds();
  const JPH::Vec3 local = frame.InversedRotationTranslation() * to_jolt(point);
  NearbyBody seen{.body = body,
                  .owner = found.GetUserData(),
                  .kind = found.IsStatic() ? BodyKind::fixed : BodyKind::kinematic,
                  .centre = from_jolt(frame * box.GetCenter()),
                  .nearest = from_jolt(frame * box.GetClosestPoint(local)),
                  .top = found.GetWorldSpaceBounds().mMax.GetY()};
  if (found.IsDynamic() && found.GetMotionProperties()->GetInverseMass() > 0.0F) {
    seen.kind = BodyKind::dynamic;
    seen.mass = 1.0F / found.GetMotionProperties()->GetInverseMass();
  }
  return seen;
}

BodyBox box_of(const PhysicsWorld& physics, BodyId body) {
  const JPH::Body& found = physics.internals().body(to_jolt(body));
  const JPH::AABox box = found.GetShape()->GetLocalBounds();
  return {{from_jolt(found.GetCenterOfMassTransform() * box.GetCenter()),
           from_jolt(found.GetRotation())},
          from_jolt(box.GetExtent()),
          found.GetWorldSpaceBounds().mMax.GetY()};
}

std::vector<std::pair<BodyId, std::uint64_t>> bodies_within(const PhysicsWorld& physics,
                                                            const Box& area) {
  const JPH::AABox box(to_jolt(area.min), to_jolt(area.max));
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
  physics.internals().system.GetBroadPhaseQuery().CollideAABox(box, found);
  std::vector<std::pair<BodyId, std::uint64_t>> bodies;
  bodies.reserve(found.mHits.size());
  std::vector<JPH::BodyID> ids(found.mHits.begin(), found.mHits.end());
  sort_by_key(ids, &JPH::BodyID::GetIndex);  // Much as they and their owners lie in memory.
  for (const JPH::BodyID id : ids) {
    // The broad phase finds more than it must.
    if (const JPH::Body& body = physics.internals().body(id);
        body.GetUserData() != no_owner && body.GetWorldSpaceBounds().Overlaps(box)) {
      bodies.emplace_back(from_jolt(id), body.GetUserData());
    }
  }
  return bodies;
}

float gravity_in(const PhysicsWorld& physics) {
  return physics.internals().settings.gravity;
}

void kick_body(PhysicsWorld& physics, BodyId body, const Vec3& impulse, const Vec3& point) {
  physics.internals().bodies().AddImpulse(to_jolt(body), to_jolt(impulse), to_jolt(point));
}

}  // namespace sprawl
