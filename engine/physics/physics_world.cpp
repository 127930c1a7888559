#include "physics/physics_world.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <algorithm>

#include "physics/internals.hpp"
#include "physics/job_order.hpp"

namespace sprawl {
namespace {

constexpr float ground_friction = 0.8F;
/// Jolt mends only the top of its tree, so sectors that come from all over the map slow each ray.
constexpr int most_untidy_sectors = 150;

/// A needle has next to no inertia about its length, and the solver would divide by that.
void steady_inertia(JPH::BodyCreationSettings& settings) {
  constexpr float least_share = 1e-4F;
  JPH::MassProperties mass = settings.GetMassProperties();
  JPH::Mat44& inertia = mass.mInertia;
  const float trace = inertia(0, 0) + inertia(1, 1) + inertia(2, 2);
  if (trace > 0.0F && (inertia * (1.0F / trace)).GetDeterminant3x3() < least_share / 4.0F) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      inertia(axis, axis) += least_share * trace;
    }
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = mass;
  }
}

JPH::BodyCreationSettings settings_of(const NewBody& body, const UserLayers& layers) {
  constexpr std::array motions{JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                               JPH::EMotionType::Dynamic};
  const JPH::Quat rotation = to_jolt(body.pose.rotation);
  JPH::BodyCreationSettings settings(
      body.shape.jolt().shape, to_jolt(body.pose.position),
      rotation.IsNormalized() ? rotation : rotation.Normalized(),
      motions.at(std::to_underlying(body.kind)),
      body.kind == BodyKind::fixed ? layer_of(body.surface) : moving_layer);
  settings.mLinearVelocity = to_jolt(body.velocity.linear);
  settings.mAngularVelocity = to_jolt(body.velocity.angular);
  settings.mFriction = body.friction;
  settings.mRestitution = body.bounce;
  settings.mAllowSleeping = body.may_sleep;
  settings.mUserData = body.owner;
  settings.mCollisionGroup = layers.group(body.layer, body.ignored);
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = body.mass;
  if (body.kind == BodyKind::kinematic) {  // Jolt wants an inertia, which a mesh lacks.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), body.mass);
  } else if (body.kind == BodyKind::dynamic) {
    steady_inertia(settings);
  }
  return settings;
}

BodyVelocity velocity_of(const JPH::Body& body) {
  return {from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity())};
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
    settings.mUserData = no_owner;
    const JPH::Body* body = self.bodies().CreateBody(settings);
    require(body != nullptr, "there is room for a sector's bodies");
    entry->second.push_back(body->GetID());
  }
  self.add_batch(entry->second, JPH::EActivation::DontActivate);
  self.sector_shapes.emplace(shapes.sector(), shapes);
  ++self.sectors_untidy;
  if (self.uprooted.contains(shapes.sector())) {
    self.refit_scenery(shapes.sector());
  }
  std::erase_if(self.stopped, [&](const auto& stopped) {
    const BodyId body = from_jolt(stopped.first);
    if (Sector::containing(from_above(to_world(pose(body).position))) != shapes.sector()) {
      return false;
    }
    self.bodies().ActivateBody(stopped.first);
    set_velocity(body, stopped.second);
    return true;
  });
}

void PhysicsWorld::remove_sector(Sector sector) {
  auto entry = internals_->sectors.extract(sector);
  require(!entry.empty(), "only a sector that was added is removed");
  internals_->sector_shapes.erase(sector);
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
  internals_->sectors_untidy = 0;
}

Result<> PhysicsWorld::check_room(std::size_t bodies) const {
  // Sectors come and go without asking, so an eighth of the bodies is kept for them.
  const std::size_t most = internals_->settings.most_bodies;
  if (const std::size_t limit = most - most / 8;
      bodies > 0 && internals_->system.GetNumBodies() + bodies > limit) {
    return fail("{} more bodies would pass the limit of {}", bodies, limit);
  }
  return {};
}

Result<std::vector<BodyId>> PhysicsWorld::add_bodies(std::span<const NewBody> bodies) {
  SPRAWL_TRY(check_room(bodies.size()));
  Internals& self = *internals_;
  std::vector<JPH::BodyID> awake;
  std::vector<JPH::BodyID> asleep;
  std::vector<BodyId> added;
  for (const NewBody& body : bodies) {
    const JPH::BodyID id = self.bodies().CreateBody(settings_of(body, self.user_layers))->GetID();
    (body.awake && body.kind == BodyKind::dynamic ? awake : asleep).push_back(id);
    added.push_back(from_jolt(id));
    if (body.reports) {
      self.report_impacts(id);
    }
  }
  self.add_batch(std::move(asleep), JPH::EActivation::DontActivate);
  self.add_batch(std::move(awake), JPH::EActivation::Activate);
  return added;
}

Result<std::vector<BodyId>> PhysicsWorld::add_boxes(std::span<const BoxBody> boxes) {
  std::vector<NewBody> bodies;
  bodies.reserve(boxes.size());
  for (const BoxBody& box : boxes) {
    const JPH::RefConst<JPH::Shape> shape =
        new JPH::BoxShape(to_jolt(box.half_size), rounding_of(box.half_size));
    bodies.push_back({.shape = shared_shape(shape),
                      .kind = box.mass == 0.0F ? BodyKind::fixed : BodyKind::dynamic,
                      .pose = box.pose,
                      .velocity = {box.velocity},
                      .mass = box.mass,
                      .friction = box.friction,
                      .may_sleep = box.may_sleep,
                      .owner = box.owner});
  }
  return add_bodies(bodies);
}

void PhysicsWorld::remove_body(BodyId body) {
  JPH::AABox around = internals_->body(to_jolt(body)).GetWorldSpaceBounds();
  around.ExpandBy(JPH::Vec3::sReplicate(0.1F));
  const Sector sector = Sector::containing(from_above(to_world(pose(body).position)));
  internals_->destroy(to_jolt(body));
  if (internals_->sectors.empty() || has_sector(sector)) {
    internals_->wake_within(around);
  }
}

BodyPose PhysicsWorld::pose(BodyId body) const {
  return pose_of(internals_->body(to_jolt(body)));
}

BodyVelocity PhysicsWorld::velocity(BodyId body) const {
  return velocity_of(internals_->body(to_jolt(body)));
}

std::uint64_t PhysicsWorld::owner(BodyId body) const {
  return internals_->body(to_jolt(body)).GetUserData();
}

void PhysicsWorld::set_pose(BodyId body, const BodyPose& pose) {
  internals_->bodies().SetPositionAndRotation(to_jolt(body), to_jolt(pose.position),
                                              to_jolt(pose.rotation), JPH::EActivation::Activate);
}

void PhysicsWorld::set_velocity(BodyId body, const BodyVelocity& velocity) {
  internals_->bodies().SetLinearAndAngularVelocity(to_jolt(body), to_jolt(velocity.linear),
                                                   to_jolt(velocity.angular));
}

void PhysicsWorld::lead(BodyId body, const BodyPose& goal, float seconds) {
  constexpr float slack = 1e-4F;  // Metres, and about radians.
  const BodyPose now = pose(body);
  const float distance = glm::distance(now.position, goal.position);
  const Quat turn = goal.rotation * glm::conjugate(now.rotation);
  if (glm::length(goal.position) < farthest_body &&
      (distance > slack || glm::length(Vec3(turn.x, turn.y, turn.z)) > slack)) {
    internals_->bodies().MoveKinematic(to_jolt(body), to_jolt(goal.position),
                                       to_jolt(goal.rotation).Normalized(), seconds);
  } else if (internals_->body(to_jolt(body)).IsActive()) {
    set_velocity(body, {});
  }
}

void PhysicsWorld::put_to_sleep(BodyId body) {
  if (internals_->body(to_jolt(body)).IsActive()) {
    internals_->stopped[to_jolt(body)] = velocity(body);
  }
  internals_->bodies().DeactivateBody(to_jolt(body));
}

void PhysicsWorld::step(float seconds, Jobs& jobs) {
  Internals& self = *internals_;
  if (self.sectors_untidy >= most_untidy_sectors) {
    tidy();
  }
  constexpr auto rigid = JPH::EBodyType::RigidBody;
  const bool busy = self.system.GetNumActiveBodies(rigid) >= self.settings.bodies_worth_threads;
  self.jobs.use(busy ? &jobs : nullptr);
  std::vector<JPH::BodyID>& awake = self.sleep_watch.fallen_asleep;
  awake.clear();
  self.impact_watch.impacts.clear();
  std::erase_if(self.stopped, [&](const auto& entry) { return self.body(entry.first).IsActive(); });
  if (self.system.Update(seconds, 1, &self.scratch, &self.jobs) != JPH::EPhysicsUpdateError::None) {
    ++self.overflows;
  }
  take_over_from(&self.jobs);

  self.impact_watch.settle();
  const JPH::BodyID* active = self.system.GetActiveBodiesUnsafe(rigid);
  awake.insert(awake.end(), active, active + self.system.GetNumActiveBodies(rigid));
  std::sort(awake.begin(), awake.end());
  self.moved.clear();
  for (const JPH::BodyID id : awake) {
    const JPH::Body& body = self.body(id);
    self.moved.push_back(
        {from_jolt(id), body.GetUserData(), pose_of(body), velocity_of(body), body.IsActive()});
  }
}

std::span<const MovedBody> PhysicsWorld::moved() const {
  return internals_->moved;
}

std::span<const Impact> PhysicsWorld::impacts() const {
  return internals_->impact_watch.impacts;
}

std::uint64_t PhysicsWorld::overflows() const {
  return internals_->overflows;
}

}  // namespace sprawl
