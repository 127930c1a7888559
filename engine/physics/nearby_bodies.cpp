#include "physics/nearby_bodies.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include <algorithm>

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

std::vector<NearbyBody> bodies_near(const PhysicsWorld& physics, const Vec3& point, float radius) {
  // The broad phase finds more than it must, and in an order that varies.
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
  physics.internals().system.GetBroadPhaseQuery().CollideSphere(to_jolt(point), radius + 0.1F,
                                                                found);
  std::sort(found.mHits.begin(), found.mHits.end());
  std::vector<NearbyBody> bodies;
  for (const JPH::BodyID id : found.mHits) {
    const JPH::Body& body = physics.internals().body(id);
    if (body.GetUserData() == no_owner ||
        body.GetWorldSpaceBounds().GetSqDistanceTo(to_jolt(point)) > radius * radius) {
      continue;
    }
    if (const NearbyBody seen = body_seen_from(physics, from_jolt(id), point);
        glm::distance(seen.nearest, point) < radius) {
      bodies.push_back(seen);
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
