#include "physics/blockers.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

Blocker blocker_of(const JPH::Body& body) {
  Blocker blocker{.owner = body.GetUserData(), .velocity = from_jolt(body.GetLinearVelocity())};
  if (body.IsDynamic()) {
    blocker.kind = BodyKind::dynamic;
    blocker.mass = 1.0F / std::max(body.GetMotionProperties()->GetInverseMass(), 1e-9F);
  } else if (body.IsKinematic()) {
    blocker.kind = BodyKind::kinematic;
  }
  return blocker;
}

class Judge final : public JPH::ObjectLayerFilter, public JPH::BodyFilter {
 public:
  using JPH::BodyFilter::ShouldCollide;

  Judge(const BlockerTest& counts, bool terrain) : counts_(counts), terrain_(terrain) {}

  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
    return layer != layer_of(Hit::water) && (terrain_ || layer != layer_of(Hit::terrain));
  }
  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
    return !body.IsSensor() && counts_(blocker_of(body));
  }

 private:
  const BlockerTest& counts_;
  bool terrain_;
};

class FirstAhead final : public JPH::CastShapeCollector {
 public:
  explicit FirstAhead(JPH::Vec3Arg direction) : direction_(direction) {}

  void AddHit(const JPH::ShapeCastResult& hit) override {
    constexpr float glancing = 0.1F;  // The sine of an angle.
    const float inward = hit.mPenetrationAxis.NormalizedOr(direction_).Dot(direction_);
    if ((hit.mFraction > 0.0F || inward > glancing) &&
        hit.GetEarlyOutFraction() < GetEarlyOutFraction()) {
      UpdateEarlyOutFraction(hit.GetEarlyOutFraction());
      body = hit.mBodyID2;
      fraction = hit.mFraction;
    }
    touched = true;
  }

  JPH::BodyID body;
  float fraction = 1.0F;
  bool touched = false;

 private:
  JPH::Vec3 direction_;
};

}  // namespace

std::optional<Blocker> first_blocker(const PhysicsWorld& physics, const BodyPose& start,
                                     const Vec3& half_size, const Vec3& path,
                                     const BlockerTest& counts) {
  const JPH::BoxShape box(to_jolt(half_size), rounding_of(half_size));
  box.SetEmbedded();
  const JPH::RShapeCast cast(
      &box, JPH::Vec3::sOne(),
      JPH::Mat44::sRotationTranslation(to_jolt(start.rotation), to_jolt(start.position)),
      to_jolt(path));
  JPH::ShapeCastSettings settings;
  settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
  settings.mReturnDeepestPoint = true;
  FirstAhead first(to_jolt(path).NormalizedOr(JPH::Vec3::sAxisX()));
  const Judge judge(counts, false);
  physics.internals().system.GetNarrowPhaseQueryNoLock().CastShape(
      cast, settings, to_jolt(start.position), first, {}, judge, judge);
  if (first.body.IsInvalid()) {
    // A wall that it touches at the start is reported once, and may yet be crossed at a slant.
    constexpr float core = 0.05F;  // Metres.
    return first.touched && half_size.x > core
               ? first_blocker(physics, start, {core, half_size.y / 2.0F, core}, path, counts)
               : std::nullopt;
  }
  Blocker blocker = blocker_of(physics.internals().body(first.body));
  blocker.distance = first.fraction * glm::length(path);
  return blocker;
}

bool line_is_blocked(const PhysicsWorld& physics, const Vec3& from, const Vec3& to,
                     const BlockerTest& counts) {
  const Judge judge(counts, true);
  JPH::RayCastResult hit;
  return physics.internals().system.GetNarrowPhaseQueryNoLock().CastRay(
      {to_jolt(from), to_jolt(to - from)}, hit, {}, judge, judge);
}

}  // namespace sprawl
