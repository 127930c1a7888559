#include "jolt_peer.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "measure.hpp"
#include "physics/jolt.hpp"
#include "scene/tick.hpp"

namespace sprawl::bench {
namespace {

constexpr JPH::ObjectLayer fixed = 0;
constexpr JPH::ObjectLayer moving = 1;

class TwoLayers final : public JPH::BroadPhaseLayerInterface,
                        public JPH::ObjectVsBroadPhaseLayerFilter,
                        public JPH::ObjectLayerPairFilter {
 public:
  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(layer);
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer,
                                   JPH::BroadPhaseLayer tree) const override {
    return layer == moving || tree == JPH::BroadPhaseLayer(moving);
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
    return first == moving || second == moving;
  }
};

/// Jolt's default engine, gearbox and tyres, with the front wheels driven and steered.
JPH::VehicleConstraintSettings car_settings() {
  JPH::VehicleConstraintSettings car;
  for (const float along : {1.4F, -1.4F}) {
    for (const float across : {0.9F, -0.9F}) {
      const JPH::Ref wheel = new JPH::WheelSettingsWV;
      wheel->mPosition = {across, -0.18F, along};
      wheel->mMaxSteerAngle = along > 0.0F ? 0.5F : 0.0F;
      car.mWheels.emplace_back(wheel.GetPtr());
    }
  }
  const JPH::Ref controller = new JPH::WheeledVehicleControllerSettings;
  controller->mDifferentials.resize(1);
  controller->mDifferentials[0].mLeftWheel = 0;
  controller->mDifferentials[0].mRightWheel = 1;
  car.mController = controller.GetPtr();
  return car;
}

}  // namespace

struct JoltPeer::World {
  explicit World(int threads) : pool(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1) {}

  TwoLayers layers;
  JPH::TempAllocatorImpl scratch{64U << 20U};
  JPH::JobSystemThreadPool pool;
  JPH::PhysicsSystem system;
  JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
  std::vector<JPH::BodyID> added;
};

JoltPeer::JoltPeer(int threads) {
  start_jolt();
  world_ = std::make_unique<World>(threads);
  const PhysicsSettings room;
  world_->system.Init(room.most_bodies, 0, room.most_body_pairs, room.most_contacts, world_->layers,
                      world_->layers, world_->layers);
  JPH::BodyCreationSettings ground(new JPH::BoxShape(to_jolt(level_ground.half_size)),
                                   to_jolt(level_ground.pose.position), JPH::Quat::sIdentity(),
                                   JPH::EMotionType::Static, fixed);
  ground.mFriction = level_ground.friction;
  world_->bodies.CreateAndAddBody(ground, JPH::EActivation::DontActivate);
}

JoltPeer::~JoltPeer() = default;

void JoltPeer::add_boxes(std::span<const BoxBody> boxes) {
  const JPH::RefConst<JPH::Shape> shape = new JPH::BoxShape(to_jolt(boxes.front().half_size));
  std::vector<JPH::BodyID> batch;
  for (const BoxBody& box : boxes) {
    JPH::BodyCreationSettings body(shape, to_jolt(box.pose.position), to_jolt(box.pose.rotation),
                                   JPH::EMotionType::Dynamic, moving);
    body.mLinearVelocity = to_jolt(box.velocity);
    body.mFriction = box.friction;
    body.mAllowSleeping = box.may_sleep;
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = box.mass;
    batch.push_back(world_->bodies.CreateBody(body)->GetID());
  }
  world_->added.insert(world_->added.end(), batch.begin(), batch.end());
  const int count = static_cast<int>(batch.size());
  const auto prepared = world_->bodies.AddBodiesPrepare(batch.data(), count);
  world_->bodies.AddBodiesFinalize(batch.data(), count, prepared, JPH::EActivation::Activate);
  world_->system.OptimizeBroadPhase();
}

void JoltPeer::add_cars(std::size_t count) {
  constexpr float spacing = 10.0F;  // Metres.
  const JPH::RefConst<JPH::Shape> hull =
      new JPH::OffsetCenterOfMassShape(new JPH::BoxShape({0.9F, 0.2F, 2.0F}), {0.0F, -0.2F, 0.0F});
  const JPH::VehicleConstraintSettings settings = car_settings();
  const JPH::Ref rays = new JPH::VehicleCollisionTesterRay(moving);
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 place = Vec2(index % side, index / side) * spacing;
    JPH::BodyCreationSettings body(hull, to_jolt(at_height(place, 1.0F)), JPH::Quat::sIdentity(),
                                   JPH::EMotionType::Dynamic, moving);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = 1500.0F;
    JPH::Body& made = *world_->bodies.CreateBody(body);
    world_->bodies.AddBody(made.GetID(), JPH::EActivation::Activate);
    world_->added.push_back(made.GetID());

    const JPH::Ref car = new JPH::VehicleConstraint(made, settings);
    car->SetVehicleCollisionTester(rays);
    static_cast<JPH::WheeledVehicleController*>(car->GetController())
        ->SetDriverInput(0.5F, 0.02F, 0.0F, 0.0F);
    world_->system.AddConstraint(car);
    world_->system.AddStepListener(car);
  }
  world_->system.OptimizeBroadPhase();
}

Result<> JoltPeer::step() {
  if (world_->system.Update(tick_seconds, 1, &world_->scratch, &world_->pool) !=
      JPH::EPhysicsUpdateError::None) {
    return fail("the peer dropped contacts");
  }
  return {};
}

std::vector<Vec3> JoltPeer::positions() const {
  std::vector<Vec3> all;
  all.reserve(world_->added.size());
  for (const JPH::BodyID body : world_->added) {
    all.push_back(from_jolt(world_->bodies.GetPosition(body)));
  }
  return all;
}

Result<std::vector<double>> yardstick_steps(int steps) {
  constexpr int run_up = 2 * ticks_per_second;
  JoltPeer jolt(2);
  jolt.add_cars(500);
  const std::vector<Vec3> starts = jolt.positions();
  std::vector<double> samples;
  for (int step = 0; step < run_up + steps; ++step) {
    Result<> stepped;
    const double taken = milliseconds_of([&] { stepped = jolt.step(); });
    SPRAWL_TRY(stepped);
    if (step >= run_up) {
      samples.push_back(taken);
    }
  }
  const std::vector<Vec3> ends = jolt.positions();
  for (std::size_t car = 0; car < ends.size(); ++car) {
    if (!(glm::distance(starts[car], ends[car]) > 5.0F && ends[car].y > 0.4F)) {
      return fail("car {} of the yardstick is not driving on its wheels", car);
    }
  }
  return samples;
}

}  // namespace sprawl::bench
