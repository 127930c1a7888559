// The Jolt objects behind a `PhysicsWorld`. No other room may include this.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemWithBarrier.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <atomic>
#include <map>
#include <mutex>

#include "physics/jolt.hpp"
#include "physics/physics_world.hpp"

namespace sprawl {

/// Runs Jolt's jobs on the engine's pool. The thread that waits for them takes part.
class JoltJobs final : public JPH::JobSystemWithBarrier {
 public:
  JoltJobs();
  ~JoltJobs() override;

  /// With no pool, the waiting thread does everything.
  void use(Jobs* pool) { pool_ = pool; }

  [[nodiscard]] int GetMaxConcurrency() const override;
  JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& work,
                      JPH::uint32 dependencies) override;

 protected:
  void QueueJob(Job* job) override;
  void QueueJobs(Job** jobs, JPH::uint count) override;
  void FreeJob(Job* job) override;

 private:
  Jobs* pool_ = nullptr;
  std::atomic<int> queued_ = 0;  ///< A worker may reach a job after the step that did it is over.
};

/// Only moving bodies collide, and with everything but water.
class LayerRules final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
 public:
  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(layer == moving_layer ? 1 : 0);
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer,
                                   JPH::BroadPhaseLayer /*tree*/) const override {
    return layer == moving_layer;
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
    return std::max(first, second) == moving_layer &&
           std::min(first, second) != layer_of(Hit::water);
  }
};

/// Notes the bodies that fall asleep, since they still moved in that step.
class SleepWatch final : public JPH::BodyActivationListener {
 public:
  void OnBodyActivated(const JPH::BodyID& /*body*/, JPH::uint64 /*owner*/) override {}
  void OnBodyDeactivated(const JPH::BodyID& body, JPH::uint64 /*owner*/) override {
    const std::scoped_lock lock(mutex_);
    fallen_asleep.push_back(body);
  }

  std::vector<JPH::BodyID> fallen_asleep;

 private:
  std::mutex mutex_;
};

struct PhysicsWorld::Internals {
  Internals(const PhysicsSettings& chosen, Sector first_origin);

  [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
  [[nodiscard]] const JPH::Body& body(JPH::BodyID id) const;
  void add_batch(std::vector<JPH::BodyID> batch, JPH::EActivation activation);
  void wake_within(const JPH::AABox& box);

  PhysicsSettings settings;
  Sector origin;
  LayerRules layers;
  SleepWatch sleep_watch;
  JPH::TempAllocatorImplWithMallocFallback scratch;
  JoltJobs jobs;
  JPH::PhysicsSystem system;
  std::map<Sector, std::vector<JPH::BodyID>> sectors;
  std::vector<MovedBody> moved;
  std::uint64_t overflows = 0;
};

/// What is added to a position round the origin `from` to give the same place round `to`.
inline JPH::Vec3 origin_offset(Sector from, Sector to) {
  return to_jolt(at_height(Vec2(from.corner() - to.corner()), 0.0F));
}

}  // namespace sprawl
