#include "physics/internals.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <thread>

#include "core/profile.hpp"
#include "physics/job_order.hpp"

namespace sprawl {
namespace {

/// Jolt reserves room for `most_contacts` here in every step, but touches only what it uses.
constexpr JPH::uint scratch_bytes = 64U << 20U;

}  // namespace

void start_jolt() {
  static std::once_flag started;
  std::call_once(started, [] {
    JPH::RegisterDefaultAllocator();
    static JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
  });
}

JoltJobs::JoltJobs() : JobSystemWithBarrier(1) {}

JoltJobs::~JoltJobs() {
  while (queued_ > 0) {
    std::this_thread::yield();
  }
}

int JoltJobs::GetMaxConcurrency() const {
  const Jobs* pool = pool_;
  return pool != nullptr ? pool->threads() : 1;
}

JPH::JobHandle JoltJobs::CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& work,
                                   JPH::uint32 dependencies) {
  JobHandle handle;
  unwatched([&] {
    handle = JobHandle(new Job(name, colour, this, in_job_order(this, work), dependencies));
  });
  if (dependencies == 0) {
    QueueJob(handle.GetPtr());
  }
  return handle;
}

void JoltJobs::QueueJob(Job* job) {
  if (GetMaxConcurrency() == 1) {
    return;
  }
  job->AddRef();
  ++queued_;
  pool_.load()->start([this, job] {
    SPRAWL_ZONE("physics job");
    job->Execute();
    job->Release();
    --queued_;
  });
}

void JoltJobs::QueueJobs(Job** jobs, JPH::uint count) {
  for (Job* job : std::span(jobs, count)) {
    QueueJob(job);
  }
}

void JoltJobs::FreeJob(Job* job) {
  unwatched([job] { delete job; });
}

void ImpactWatch::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                                 const JPH::ContactManifold& manifold,
                                 JPH::ContactSettings& /*settings*/) {
  if (!reporting[first.GetID().GetIndex()] && !reporting[second.GetID().GetIndex()]) {
    return;
  }
  const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn1(0);
  const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
  const float speed = (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(normal);
  if (speed < least_speed_) {
    return;
  }
  const bool swap = first.IsStatic() || (!second.IsStatic() && second.GetID() < first.GetID());
  const JPH::Body& one = swap ? second : first;
  const JPH::Body& other = swap ? first : second;
  const std::scoped_lock lock(mutex_);
  impacts.push_back({{from_jolt(one.GetID()), from_jolt(other.GetID())},
                     {one.GetUserData(), other.GetUserData()},
                     kind_of(other),
                     from_jolt(point),
                     from_jolt(swap ? -normal : normal),
                     speed});
}

void ImpactWatch::settle() {
  std::ranges::sort(impacts, {}, [](const Impact& impact) {
    const Vec3& at = impact.position;
    const Vec3& way = impact.normal;
    return std::tuple(impact.bodies, -impact.speed, at.x, at.y, at.z, way.x, way.y, way.z);
  });
  impacts.erase(std::ranges::unique(impacts, {}, &Impact::bodies).begin(), impacts.end());
}

PhysicsWorld::Internals::Internals(const PhysicsSettings& chosen, Sector first_origin)
    : settings(chosen), origin(first_origin), impact_watch(chosen), scratch(scratch_bytes) {
  system.Init(settings.most_bodies, 0, settings.most_body_pairs, settings.most_contacts, layers,
              layers, layers);
  system.SetGravity({0.0F, -settings.gravity, 0.0F});
  system.SetBodyActivationListener(&sleep_watch);
}

const JPH::Body& PhysicsWorld::Internals::body(JPH::BodyID id) const {
  const JPH::Body* found = system.GetBodyLockInterfaceNoLock().TryGetBody(id);
  require(found != nullptr, "a body is used only while it is in its world");
  return *found;
}

void PhysicsWorld::Internals::add_batch(std::vector<JPH::BodyID> batch,
                                        JPH::EActivation activation) {
  if (const int count = static_cast<int>(batch.size()); count > 0) {
    const auto prepared = bodies().AddBodiesPrepare(batch.data(), count);
    bodies().AddBodiesFinalize(batch.data(), count, prepared, activation);
  }
}

void PhysicsWorld::Internals::report_impacts(JPH::BodyID id) {
  impact_watch.reporting[id.GetIndex()] = true;
  system.SetContactListener(&impact_watch);  // Only now, since a listener slows every contact.
}

void PhysicsWorld::Internals::destroy(JPH::BodyID id) {
  impact_watch.reporting[id.GetIndex()] = false;
  stopped.erase(id);
  bodies().RemoveBody(id);
  bodies().DestroyBody(id);
}

void PhysicsWorld::Internals::wake_within(const JPH::AABox& box) {
  // The broad phase finds bodies in an order that varies, so they are woken in order of id.
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
  system.GetBroadPhaseQuery().CollideAABox(
      box, found, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(1)));
  std::sort(found.mHits.begin(), found.mHits.end());
  for (const JPH::BodyID id : found.mHits) {
    if (body(id).IsDynamic() && body(id).GetWorldSpaceBounds().Overlaps(box)) {
      bodies().ActivateBody(id);
    }
  }
}

}  // namespace sprawl
