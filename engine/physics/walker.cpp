#include "physics/walker.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <algorithm>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

using Internals = PhysicsWorld::Internals;

bool is_in_layer(const JPH::Body& body, unsigned layer) {
  return body.GetCollisionGroup().GetGroupID() == 1U << layer;
}

/// It reaches from `bottom` to `top` metres above its origin.
JPH::RefConst<JPH::Shape> upright_capsule(float bottom, float top, float radius) {
  const float half_shaft = std::max((top - bottom) / 2.0F - radius, 0.01F);
  return new JPH::RotatedTranslatedShape({0.0F, bottom + radius + half_shaft, 0.0F},
                                         JPH::Quat::sIdentity(),
                                         new JPH::CapsuleShape(half_shaft, radius));
}

/// What stands in a walker's way. It steps through ragdolls, and other people do not shove it.
class Obstacles final : public JPH::ObjectLayerFilter,
                        public JPH::BodyFilter,
                        public JPH::CharacterContactListener {
 public:
  Obstacles(const Internals& world, std::uint64_t owner)
      : world_(world), owner_(owner), group_(world.user_layers.group(person_layer, 0)) {}

  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
    return layer == moving_layer ? movers : layer != layer_of(Hit::water);
  }
  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& /*body*/) const override { return true; }
  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
    return body.GetUserData() != owner_ && group_.CanCollide(body.GetCollisionGroup());
  }
  void OnAdjustBodyVelocity(const JPH::CharacterVirtual* /*walker*/, const JPH::Body& body,
                            JPH::Vec3& linear, JPH::Vec3& angular) override {
    if (is_in_layer(body, person_layer)) {
      linear = angular = JPH::Vec3::sZero();
    }
  }

  [[nodiscard]] bool is_fixed(JPH::BodyID id) const {
    const JPH::Body* body = world_.system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body != nullptr && body->IsStatic();
  }

  bool movers = true;

 private:
  const Internals& world_;
  std::uint64_t owner_;
  JPH::CollisionGroup group_;
};

JPH::Ref<JPH::CharacterVirtual> make_controller(Internals& world, const WalkerSettings& walker) {
  constexpr float strength = 5.0F;  // Newtons for each kilogram.
  JPH::CharacterVirtualSettings settings;
  settings.mShape = upright_capsule(0.0F, walker.height, walker.radius);
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -walker.radius);
  settings.mMaxSlopeAngle = walker.steepest;
  settings.mMass = walker.mass;
  settings.mMaxStrength = strength * walker.mass;
  settings.mShapeOffset = {0.0F, -settings.mCharacterPadding / 2.0F, 0.0F};
  return new JPH::CharacterVirtual(&settings, JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                   &world.system);
}

std::vector<const JPH::Body*> movers_within(const Internals& world, const JPH::AABox& box) {
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
  world.system.GetBroadPhaseQuery().CollideAABox(
      box, found, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(1)));
  std::sort(found.mHits.begin(), found.mHits.end());
  std::vector<const JPH::Body*> bodies;
  for (const JPH::BodyID id : found.mHits) {
    if (world.body(id).GetWorldSpaceBounds().Overlaps(box)) {  // The tree's own bounds vary.
      bodies.push_back(&world.body(id));
    }
  }
  return bodies;
}

/// `ahead` is how far the striker is taken on from where it is.
std::optional<Strike> strike_of(const JPH::Body& striker, JPH::Vec3Arg ahead,
                                const JPH::Body& capsule) {
  constexpr float skin = 0.1F;       // Metres, past the walker's own capsule.
  constexpr float underfoot = 0.7F;  // Of a normal. One who stands on a vehicle is carried.
  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = skin;
  JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> nearest;
  JPH::CollisionDispatch::sCollideShapeVsShape(
      striker.GetShape(), capsule.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
      striker.GetCenterOfMassTransform().PostTranslated(ahead), capsule.GetCenterOfMassTransform(),
      {}, {}, settings, nearest);
  if (!nearest.HadHit()) {
    return std::nullopt;
  }
  const JPH::Vec3 normal = nearest.mHit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY());
  const JPH::Vec3 velocity = striker.GetPointVelocity(nearest.mHit.mContactPointOn1);
  const float escape = std::max(capsule.GetLinearVelocity().Dot(normal), 0.0F);
  const JPH::Vec3 closing = velocity - capsule.GetLinearVelocity();
  if (normal.GetY() > underfoot && closing.Length() < velocity.Length() * underfoot) {
    return std::nullopt;
  }
  return Strike{capsule.GetUserData(), striker.GetUserData(), from_jolt(velocity),
                from_jolt(normal), velocity.Dot(normal) - escape};
}

bool can_strike(const JPH::Body& body, std::span<const Vec3> walkers) {
  constexpr float least_mass = 50.0F;  // Kilograms.
  if (body.IsDynamic()) {
    return body.GetMotionProperties()->GetInverseMass() * least_mass <= 1.0F;
  }
  return is_in_layer(body, vehicle_layer) && std::ranges::any_of(walkers, [&](const Vec3& feet) {
           return body.GetWorldSpaceBounds().GetSqDistanceTo(to_jolt(feet)) < 9.0F;
         });
}

}  // namespace

Result<BodyId> add_capsule(PhysicsWorld& world, const WalkerSettings& settings, const Vec3& feet,
                           std::uint64_t owner) {
  // It is thinner than the walker, so that it never shoves what the walker could not.
  const float radius = settings.radius * 0.85F;
  const NewBody body{.shape = shared_shape(upright_capsule(radius / 4.0F, settings.height, radius)),
                     .kind = BodyKind::kinematic,
                     .pose = {feet},
                     .layer = person_layer,
                     .ignored = 1U << unsigned{vehicle_layer},
                     .owner = owner};
  return world.add_bodies({&body, 1}).transform([](const auto& added) { return added.front(); });
}

void place_capsule(PhysicsWorld& world, BodyId capsule, const Vec3& feet) {
  JPH::BodyInterface& bodies = world.internals().bodies();
  if (world.internals().body(to_jolt(capsule)).IsActive()) {
    bodies.DeactivateBody(to_jolt(capsule));
  }
  bodies.SetPosition(to_jolt(capsule), to_jolt(feet), JPH::EActivation::DontActivate);
}

struct Walker::Parts {
  Parts(Internals& physics, const WalkerSettings& settings, std::uint64_t owner)
      : world(physics),
        obstacles(physics, owner),
        controller(make_controller(physics, settings)),
        step_height(settings.step_height) {
    controller->SetListener(&obstacles);
  }

  Internals& world;
  Obstacles obstacles;
  JPH::Ref<JPH::CharacterVirtual> controller;
  float step_height;
  bool has_contacts = false;
};

Walker::Walker(PhysicsWorld& world, const WalkerSettings& settings, std::uint64_t owner)
    : parts_(std::make_unique<Parts>(world.internals(), settings, owner)) {}

Walker::Walker(Walker&& other) noexcept = default;
Walker& Walker::operator=(Walker&& other) noexcept = default;
Walker::~Walker() = default;

Support Walker::stand_at(const Vec3& feet, bool among_movers) {
  Parts& self = *parts_;
  const bool has_jumped = !self.controller->GetPosition().IsClose(to_jolt(feet), 1e-6F);
  self.controller->SetPosition(to_jolt(feet));
  self.obstacles.movers = among_movers;
  if (!std::exchange(self.has_contacts, true) || has_jumped) {
    self.controller->RefreshContacts({}, self.obstacles, self.obstacles, {}, self.world.scratch);
  } else {
    self.controller->UpdateGroundVelocity();
  }
  return support();
}

Vec3 Walker::move(const Vec3& velocity, float seconds, bool steps) {
  Parts& self = *parts_;
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mWalkStairsStepUp = {0.0F, steps ? self.step_height : 0.0F, 0.0F};
  settings.mStickToFloorStepDown = {0.0F, steps ? -std::max(self.step_height, 0.2F) : 0.0F, 0.0F};
  self.controller->SetLinearVelocity(to_jolt(velocity));
  self.controller->ExtendedUpdate(seconds, self.world.system.GetGravity(), settings, {},
                                  self.obstacles, self.obstacles, {}, self.world.scratch);
  return from_jolt(self.controller->GetPosition());
}

Support Walker::support() const {
  const JPH::CharacterVirtual& controller = *parts_->controller;
  if (controller.GetGroundState() != JPH::CharacterBase::EGroundState::OnGround) {
    return {};
  }
  return {true, parts_->obstacles.is_fixed(controller.GetGroundBodyID()),
          from_jolt(controller.GetGroundVelocity())};
}

std::vector<Strike> find_strikes(const PhysicsWorld& world, float least_speed,
                                 std::span<const Vec3> walkers) {
  constexpr float foresight = 0.02F;  // Seconds, so that a ragdoll starts clear of the striker.
  std::vector<Strike> strikes;
  for (const MovedBody& moved : world.moved()) {
    if (glm::length(moved.velocity.linear) < least_speed) {
      continue;
    }
    const JPH::Body* striker =
        world.internals().system.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(moved.body));
    if (striker == nullptr || is_in_layer(*striker, person_layer) ||
        !can_strike(*striker, walkers)) {
      continue;
    }
    const JPH::Vec3 ahead = to_jolt(moved.velocity.linear * foresight);
    JPH::AABox box = striker->GetWorldSpaceBounds();
    box.Translate(ahead);
    box.ExpandBy(JPH::Vec3::sReplicate(0.1F));
    for (const JPH::Body* other : movers_within(world.internals(), box)) {
      if (other->IsKinematic() && is_in_layer(*other, person_layer)) {
        if (const auto strike = strike_of(*striker, ahead, *other);
            strike && strike->speed >= least_speed) {
          strikes.push_back(*strike);
        }
      }
    }
  }
  return strikes;
}

std::optional<float> water_above(const PhysicsWorld& world, const Vec3& point) {
  constexpr float deepest = 200.0F;  // Metres.
  const std::optional<SurfaceHit> hit =
      world.cast_ray(point, {0.0F, deepest, 0.0F}, {.water = true, .moving = false});
  return hit && hit->kind == Hit::water ? std::optional(hit->position.y) : std::nullopt;
}

}  // namespace sprawl
