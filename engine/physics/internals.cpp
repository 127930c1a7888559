#include "physics/internals.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/RegisterTypes.h>

#include <thread>

#include "core/profile.hpp"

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
  return pool_ != nullptr ? pool_->threads() : 1;
}

JPH::JobHandle JoltJobs::CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& work,
                                   JPH::uint32 dependencies) {
  JobHandle handle(new Job(name, colour, this, work, dependencies));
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
  pool_->start([this, job] {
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
  delete job;
}

PhysicsWorld::Internals::Internals(const PhysicsSettings& chosen, Sector first_origin)
    : settings(chosen), origin(first_origin), scratch(scratch_bytes) {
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

void PhysicsWorld::Internals::wake_within(const JPH::AABox& box) {
  // The broad phase finds bodies in an order that varies, so they are woken in order of id.
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
  system.GetBroadPhaseQuery().CollideAABox(box, found, {},
                                           JPH::SpecifiedObjectLayerFilter(moving_layer));
  std::sort(found.mHits.begin(), found.mHits.end());
  for (const JPH::BodyID id : found.mHits) {
    if (body(id).GetWorldSpaceBounds().Overlaps(box)) {
      bodies().ActivateBody(id);
    }
  }
}

}  // namespace sprawl
