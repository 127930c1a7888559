#include "physics/physics_world.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <algorithm>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

constexpr float ground_friction = 0.8F;

JPH::BodyCreationSettings settings_of(const BoxBody& box, const JPH::Shape* shape) {
  const bool fixed = box.mass == 0.0F;
  JPH::BodyCreationSettings settings(shape, to_jolt(box.pose.position), to_jolt(box.pose.rotation),
                                     fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
                                     fixed ? layer_of(Hit::object) : moving_layer);
  settings.mLinearVelocity = to_jolt(box.velocity);
  settings.mFriction = box.friction;
  settings.mAllowSleeping = box.may_sleep;
  settings.mUserData = box.owner;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = box.mass;
  return settings;
}

BodyPose pose_of(const JPH::Body& body) {
  return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

}  // namespace

PhysicsWorld::PhysicsWorld(const PhysicsSettings& settings, Sector origin) {
  start_jolt();
  internals_ = std::make_unique<Internals>(settings, origin);
}

PhysicsWorld::PhysicsWorld(PhysicsWorld&& other) noexcept = default;
PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&& other) noexcept = default;
PhysicsWorld::~PhysicsWorld() = default;

Sector PhysicsWorld::origin() const {
  return internals_->origin;
}

Vec3 PhysicsWorld::to_local(const DVec3& world) const {
  return world - at_height(origin().corner(), 0.0);
}

DVec3 PhysicsWorld::to_world(const Vec3& local) const {
  return DVec3(local) + at_height(origin().corner(), 0.0);
}

void PhysicsWorld::move_origin(Sector origin) {
  Internals& self = *internals_;
  const JPH::Vec3 offset = origin_offset(self.origin, origin);
  self.origin = origin;
  JPH::BodyIDVector all;
  self.system.GetBodies(all);
  for (const JPH::BodyID id : all) {
    self.bodies().SetPosition(id, self.body(id).GetPosition() + offset,
                              JPH::EActivation::DontActivate);
  }
  // Shifting rounds a little each time, which must not open the seams between sectors.
  for (const auto& [sector, bodies] : self.sectors) {
    for (const JPH::BodyID id : bodies) {
      self.bodies().SetPosition(id, origin_offset(sector, origin), JPH::EActivation::DontActivate);
    }
  }
  for (MovedBody& body : self.moved) {
    body.pose.position += from_jolt(offset);
  }
  tidy();
}

void PhysicsWorld::add_sector(const SectorShapes& shapes) {
  Internals& self = *internals_;
  const auto [entry, is_new] = self.sectors.try_emplace(shapes.sector());
  require(is_new, "a sector is added once");
  const JPH::Vec3 corner = origin_offset(shapes.sector(), self.origin);
  for (const auto& [kind, shape] : shapes.parts().all) {
    JPH::BodyCreationSettings settings(shape, corner, JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Static, layer_of(kind));
    settings.mFriction = ground_friction;
    const JPH::Body* body = self.bodies().CreateBody(settings);
    require(body != nullptr, "there is room for a sector's bodies");
    entry->second.push_back(body->GetID());
  }
  self.add_batch(entry->second, JPH::EActivation::DontActivate);
  constexpr float any_height = 1.0e5F;
  self.wake_within({corner - JPH::Vec3(0.0F, any_height, 0.0F),
                    corner + JPH::Vec3(sector_size, any_height, sector_size)});
}

void PhysicsWorld::remove_sector(Sector sector) {
  auto entry = internals_->sectors.extract(sector);
  require(!entry.empty(), "only a sector that was added is removed");
  std::vector<JPH::BodyID> shuffled = entry.mapped();
  const int count = static_cast<int>(shuffled.size());
  internals_->bodies().RemoveBodies(shuffled.data(), count);
  internals_->bodies().DestroyBodies(entry.mapped().data(), count);
}

bool PhysicsWorld::has_sector(Sector sector) const {
  return internals_->sectors.contains(sector);
}

std::vector<Sector> PhysicsWorld::sectors() const {
  std::vector<Sector> all;
  all.reserve(internals_->sectors.size());
  for (const auto& entry : internals_->sectors) {
    all.push_back(entry.first);
  }
  return all;
}

void PhysicsWorld::tidy() {
  internals_->system.OptimizeBroadPhase();
}

Result<std::vector<BodyId>> PhysicsWorld::add_boxes(std::span<const BoxBody> boxes) {
  Internals& self = *internals_;
  // Sectors come and go without asking, so an eighth of the bodies is kept for them.
  const std::size_t limit = self.settings.most_bodies - self.settings.most_bodies / 8;
  if (self.system.GetNumBodies() + boxes.size() > limit) {
    return fail("{} more boxes would pass the limit of {} bodies", boxes.size(), limit);
  }
  std::vector<JPH::BodyID> batch;
  std::vector<BodyId> added;
  JPH::Ref<JPH::BoxShape> shape;
  for (const BoxBody& box : boxes) {
    if (shape == nullptr || shape->GetHalfExtent() != to_jolt(box.half_size)) {
      shape = new JPH::BoxShape(to_jolt(box.half_size), rounding_of(box.half_size));
    }
    batch.push_back(self.bodies().CreateBody(settings_of(box, shape))->GetID());
    added.push_back(from_jolt(batch.back()));
  }
  self.add_batch(std::move(batch), JPH::EActivation::Activate);
  return added;
}

void PhysicsWorld::remove_body(BodyId body) {
  JPH::AABox around = internals_->body(to_jolt(body)).GetWorldSpaceBounds();
  around.ExpandBy(JPH::Vec3::sReplicate(0.1F));
  internals_->bodies().RemoveBody(to_jolt(body));
  internals_->bodies().DestroyBody(to_jolt(body));
  internals_->wake_within(around);
}

BodyPose PhysicsWorld::pose(BodyId body) const {
  return pose_of(internals_->body(to_jolt(body)));
}

BodyVelocity PhysicsWorld::velocity(BodyId body) const {
  const JPH::Body& found = internals_->body(to_jolt(body));
  return {from_jolt(found.GetLinearVelocity()), from_jolt(found.GetAngularVelocity())};
}

void PhysicsWorld::set_pose(BodyId body, const BodyPose& pose) {
  internals_->bodies().SetPositionAndRotation(to_jolt(body), to_jolt(pose.position),
                                              to_jolt(pose.rotation), JPH::EActivation::Activate);
}

void PhysicsWorld::set_velocity(BodyId body, const BodyVelocity& velocity) {
  internals_->bodies().SetLinearAndAngularVelocity(to_jolt(body), to_jolt(velocity.linear),
                                                   to_jolt(velocity.angular));
}

void PhysicsWorld::put_to_sleep(BodyId body) {
  internals_->bodies().DeactivateBody(to_jolt(body));
}

void PhysicsWorld::step(float seconds, Jobs& jobs) {
  Internals& self = *internals_;
  constexpr auto rigid = JPH::EBodyType::RigidBody;
  const bool busy = self.system.GetNumActiveBodies(rigid) >= self.settings.bodies_worth_threads;
  self.jobs.use(busy ? &jobs : nullptr);
  std::vector<JPH::BodyID>& awake = self.sleep_watch.fallen_asleep;
  awake.clear();
  if (self.system.Update(seconds, 1, &self.scratch, &self.jobs) != JPH::EPhysicsUpdateError::None) {
    ++self.overflows;
  }

  const JPH::BodyID* active = self.system.GetActiveBodiesUnsafe(rigid);
  awake.insert(awake.end(), active, active + self.system.GetNumActiveBodies(rigid));
  std::sort(awake.begin(), awake.end());
  self.moved.clear();
  for (const JPH::BodyID id : awake) {
    const JPH::Body& body = self.body(id);
    self.moved.push_back({from_jolt(id), body.GetUserData(), pose_of(body)});
  }
}

std::span<const MovedBody> PhysicsWorld::moved() const {
  return internals_->moved;
}

std::uint64_t PhysicsWorld::overflows() const {
  return internals_->overflows;
}

}  // namespace sprawl
