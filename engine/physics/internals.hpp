// The Jolt objects behind a `PhysicsWorld`. No other room may include this.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemWithBarrier.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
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
  std::atomic<Jobs*> pool_ = nullptr;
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

/// The layers that users choose. A body's group is its layer's bit, and its sub-group has those of
/// the layers that it ignores. The map's bodies have no filter.
class UserLayers final : public JPH::GroupFilter {
 public:
  UserLayers() { SetEmbedded(); }

  [[nodiscard]] JPH::CollisionGroup group(int layer, std::uint32_t ignored) const {
    return {this, 1U << static_cast<unsigned>(layer % collision_layer_count), ignored};
  }
  [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& first,
                                const JPH::CollisionGroup& second) const override {
    return first.GetGroupFilter() == nullptr || second.GetGroupFilter() == nullptr ||
           ((first.GetGroupID() & second.GetSubGroupID()) == 0 &&
            (second.GetGroupID() & first.GetSubGroupID()) == 0);
  }
};

/// Notes the new contacts of the bodies that have asked for it.
class ImpactWatch final : public JPH::ContactListener {
 public:
  explicit ImpactWatch(const PhysicsSettings& settings)
      : reporting(settings.most_bodies), least_speed_(settings.least_impact) {}

  void OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                      const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  /// After a step: keeps one for each pair, in an order that threads do not change.
  void settle();

  std::vector<bool> reporting;  ///< By the body's index.
  std::vector<Impact> impacts;

 private:
  float least_speed_;
  std::mutex mutex_;
};

inline Hit kind_of(const JPH::Body& body) {
  return body.GetObjectLayer() == moving_layer ? Hit::object
                                               : static_cast<Hit>(body.GetObjectLayer());
}

struct PhysicsWorld::Internals {
  Internals(const PhysicsSettings& chosen, Sector first_origin);

  [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
  [[nodiscard]] const JPH::Body& body(JPH::BodyID id) const;
  void add_batch(std::vector<JPH::BodyID> batch, JPH::EActivation activation);
  void wake_within(const JPH::AABox& box);
  void report_impacts(JPH::BodyID id);
  /// Takes it out of the world and out of every list.
  void destroy(JPH::BodyID id);
  /// Takes what is `uprooted` out of an active sector's shape.
  void refit_scenery(Sector sector);

  PhysicsSettings settings;
  Sector origin;
  LayerRules layers;
  UserLayers user_layers;
  SleepWatch sleep_watch;
  ImpactWatch impact_watch;
  JPH::TempAllocatorImplWithMallocFallback scratch;
  JoltJobs jobs;
  JPH::PhysicsSystem system;
  std::map<Sector, std::vector<JPH::BodyID>> sectors;
  std::map<Sector, SectorShapes> sector_shapes;
  int sectors_untidy = 0;  ///< Added since the last `tidy`.
  std::map<Sector, std::vector<StableId>> uprooted;
  std::vector<MovedBody> moved;
  std::map<JPH::BodyID, BodyVelocity> stopped;  ///< By `put_to_sleep`, and not woken since.
  std::uint64_t overflows = 0;
};

/// What is added to a position round the origin `from` to give the same place round `to`.
inline JPH::Vec3 origin_offset(Sector from, Sector to) {
  return to_jolt(at_height(Vec2(from.corner() - to.corner()), 0.0F));
}

}  // namespace sprawl
