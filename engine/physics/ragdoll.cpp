#include "physics/ragdoll.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>

#include "physics/internals.hpp"
#include "physics/walker.hpp"

namespace sprawl {
namespace {

constexpr float stiffness = 0.12F;  ///< Newton metres of friction in a joint, for each kilogram.

JPH::Vec3 direction_of(const RagdollPart& part) {
  return to_jolt(part.end - part.start).NormalizedOr(JPH::Vec3::sAxisY());
}

JPH::Ref<JPH::TwoBodyConstraintSettings> hinge_of(const RagdollPart& part) {
  auto* hinge = new JPH::HingeConstraintSettings;
  hinge->mPoint1 = hinge->mPoint2 = to_jolt(part.start);
  hinge->mHingeAxis1 = hinge->mHingeAxis2 = to_jolt(part.axis).NormalizedOr(JPH::Vec3::sAxisX());
  hinge->mNormalAxis1 = hinge->mNormalAxis2 = hinge->mHingeAxis1.GetNormalizedPerpendicular();
  hinge->mLimitsMin = 0.0F;
  hinge->mLimitsMax = part.swing;
  hinge->mMaxFrictionTorque = stiffness * part.mass;
  return hinge;
}

JPH::Ref<JPH::TwoBodyConstraintSettings> socket_of(const RagdollPart& part) {
  auto* socket = new JPH::SwingTwistConstraintSettings;
  socket->mPosition1 = socket->mPosition2 = to_jolt(part.start);
  socket->mTwistAxis2 = direction_of(part);
  socket->mPlaneAxis2 = socket->mTwistAxis2.GetNormalizedPerpendicular();
  socket->mTwistAxis1 = to_jolt(part.axis).NormalizedOr(socket->mTwistAxis2);
  socket->mPlaneAxis1 =
      JPH::Quat::sFromTo(socket->mTwistAxis2, socket->mTwistAxis1) * socket->mPlaneAxis2;
  socket->mNormalHalfConeAngle = socket->mPlaneHalfConeAngle = part.swing;
  socket->mTwistMinAngle = -part.twist;
  socket->mTwistMaxAngle = part.twist;
  socket->mMaxFrictionTorque = stiffness * part.mass;
  return socket;
}

void describe(const RagdollPart& part, const UserLayers& layers, JPH::RagdollSettings::Part& body) {
  constexpr float fastest = 60.0F;  // Metres a second.
  const float half_length = glm::distance(part.start, part.end) / 2.0F;
  body.SetShape(new JPH::RotatedTranslatedShape(
      direction_of(part) * half_length, JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), direction_of(part)),
      new JPH::CapsuleShape(std::max(half_length - part.radius / 2.0F, 0.01F), part.radius)));
  body.mPosition = to_jolt(part.start);
  body.mMotionType = JPH::EMotionType::Dynamic;
  body.mMotionQuality = JPH::EMotionQuality::LinearCast;
  body.mObjectLayer = moving_layer;
  body.mCollisionGroup = layers.group(person_layer, 1U << unsigned{person_layer});
  body.mFriction = 0.8F;
  body.mAngularDamping = 2.0F;  // Or round limbs would roll for ever.
  body.mMaxLinearVelocity = fastest;
  body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  body.mMassPropertiesOverride.mMass = part.mass;
  if (part.parent >= 0) {
    body.mToParent = part.hinged ? hinge_of(part) : socket_of(part);
  }
}

}  // namespace

struct Ragdoll::Parts {
  Parts(PhysicsWorld::Internals& physics, JPH::Ragdoll* made) : world(physics), doll(made) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    for (const JPH::BodyID id : doll->GetBodyIDs()) {
      world.stopped.erase(id);
    }
    doll->RemoveFromPhysicsSystem();
  }

  PhysicsWorld::Internals& world;
  JPH::Ref<JPH::Ragdoll> doll;
};

Ragdoll::Ragdoll(PhysicsWorld& world, std::span<const RagdollPart> parts, std::uint64_t owner) {
  PhysicsWorld::Internals& inner = world.internals();
  const JPH::Ref<JPH::RagdollSettings> settings = new JPH::RagdollSettings;
  settings->mSkeleton = new JPH::Skeleton;
  for (const RagdollPart& part : parts) {
    settings->mSkeleton->AddJoint("", part.parent);
    describe(part, inner.user_layers, settings->mParts.emplace_back());
  }
  settings->Stabilize();
  JPH::Ragdoll* doll = settings->CreateRagdoll(1U << unsigned{person_layer}, owner, &inner.system);
  require(doll != nullptr, "there is room for a ragdoll's bodies");
  parts_ = std::make_unique<Parts>(inner, doll);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const BodyPose& pose = parts[index].pose;
    inner.bodies().SetPositionAndRotation(to_jolt(body(index)), to_jolt(pose.position),
                                          to_jolt(pose.rotation).Normalized(),
                                          JPH::EActivation::DontActivate);
  }
  doll->AddToPhysicsSystem(JPH::EActivation::Activate);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    world.set_velocity(body(index), {parts[index].velocity});
  }
}

Ragdoll::Ragdoll(Ragdoll&& other) noexcept = default;
Ragdoll& Ragdoll::operator=(Ragdoll&& other) noexcept = default;
Ragdoll::~Ragdoll() = default;

BodyId Ragdoll::body(std::size_t part) const {
  return from_jolt(parts_->doll->GetBodyID(static_cast<int>(part)));
}

bool Ragdoll::awake() const {
  return parts_->doll->IsActive();
}

void Ragdoll::add_velocity(const Vec3& velocity) {
  parts_->doll->Activate();
  parts_->doll->AddLinearVelocity(to_jolt(velocity));
}

void Ragdoll::buoy(float surface, float seconds) {
  constexpr float buoyancy = 1.3F;
  constexpr float drag = 0.6F;
  for (const JPH::BodyID id : parts_->doll->GetBodyIDs()) {
    parts_->world.bodies().ApplyBuoyancyImpulse(id, {0.0F, surface, 0.0F}, JPH::Vec3::sAxisY(),
                                                buoyancy, drag, drag / 10.0F, JPH::Vec3::sZero(),
                                                parts_->world.system.GetGravity(), seconds);
  }
}

}  // namespace sprawl
