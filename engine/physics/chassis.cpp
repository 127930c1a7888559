#include "physics/chassis.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <algorithm>

#include "physics/chassis_parts.hpp"
#include "physics/internals.hpp"

namespace sprawl {
namespace {

float grip_on(const TyreSettings& tyres, Hit surface) {
  switch (surface) {
    case Hit::terrain:
      return tyres.terrain;
    case Hit::road:
      return tyres.road;
    case Hit::building:
      return tyres.building;
    default:
      return tyres.object;
  }
}

/// Wheels rest on what the hull would collide with.
class UnderWheels final : public JPH::BodyFilter {
 public:
  explicit UnderWheels(const JPH::Body& hull) : hull_(hull) {}

  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& other) const override {
    return &other != &hull_ && hull_.GetCollisionGroup().CanCollide(other.GetCollisionGroup());
  }

 private:
  const JPH::Body& hull_;
};

JPH::Body& add_hull(PhysicsWorld::Internals& world, const ChassisSettings& car,
                    const BodyPose& pose) {
  JPH::BodyCreationSettings settings = chassis_body(car, pose);
  settings.mCollisionGroup = world.user_layers.group(vehicle_layer, 0);
  JPH::Body* body = world.bodies().CreateBody(settings);
  require(body != nullptr, "there is room for a chassis's body");
  world.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
  world.report_impacts(body->GetID());
  return *body;
}

class ContactsOf final : public JPH::StateRecorderFilter {
 public:
  explicit ContactsOf(JPH::BodyID body) : body_(body) {}

  [[nodiscard]] bool ShouldSaveContact(const JPH::BodyID& first,
                                       const JPH::BodyID& second) const override {
    return first == body_ || second == body_;
  }

 private:
  JPH::BodyID body_;
};

}  // namespace

struct Chassis::Parts {
  Parts(PhysicsWorld::Internals& home, const ChassisSettings& car, const BodyPose& pose);
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts();

  /// Null unless it has that kind of drive.
  [[nodiscard]] JPH::WheeledVehicleController* wheeled() const {
    return wheels != nullptr && settings.layout.build != Build::tank
               ? static_cast<JPH::WheeledVehicleController*>(wheels->GetController())
               : nullptr;
  }
  [[nodiscard]] JPH::TrackedVehicleController* tracked() const {
    return wheels != nullptr && settings.layout.build == Build::tank
               ? static_cast<JPH::TrackedVehicleController*>(wheels->GetController())
               : nullptr;
  }
  // These three need `wheels`.
  [[nodiscard]] JPH::VehicleEngine& engine() const {
    return tracked() != nullptr ? tracked()->GetEngine() : wheeled()->GetEngine();
  }
  [[nodiscard]] JPH::VehicleTransmission& gearbox() const {
    return tracked() != nullptr ? tracked()->GetTransmission() : wheeled()->GetTransmission();
  }
  [[nodiscard]] JPH::Wheel& wheel(unsigned corner) const {
    return *wheels->GetWheel(wheel_at(settings.layout.build, corner));
  }
  /// Returns whether the change should wake the body.
  [[nodiscard]] bool apply(const ChassisControls& controls) const;
  /// `speed` is in metres a second.
  void roll(float speed) const;
  void set_stepped(bool wanted);

  PhysicsWorld::Internals& world;
  ChassisSettings settings;
  JPH::Body* body;
  UnderWheels ground_filter;
  JPH::Ref<JPH::VehicleConstraint> wheels;  ///< Null unless it `has_wheels`.
  /// Kept after `strip`, since freeing a thousand in one tick is slow.
  JPH::Ref<JPH::VehicleConstraint> lost_wheels;
  bool stepped = false;  ///< Whether the world knows of `wheels`.
  float rear_grip = 1.0F;
};

Chassis::Parts::Parts(PhysicsWorld::Internals& home, const ChassisSettings& car,
                      const BodyPose& pose)
    : world(home), settings(car), body(&add_hull(world, car, pose)), ground_filter(*body) {
  if (!has_wheels(car.layout)) {
    return;
  }
  wheels = new JPH::VehicleConstraint(*body, running_gear(car, world.settings.gravity));
  // A ray meets a kerb as a step for the spring, where a swept wheel would meet a wall.
  const JPH::Ref rays = new JPH::VehicleCollisionTesterRay(moving_layer);
  rays->SetBodyFilter(&ground_filter);
  wheels->SetVehicleCollisionTester(rays);
  wheels->SetCombineFriction([this](unsigned index, float& along, float& across,
                                    const JPH::Body& ground, const JPH::SubShapeID& /*part*/) {
    const float surface = grip_on(settings.tyres, kind_of(ground));
    along *= surface;
    across *= surface * (index < wheel_at(settings.layout.build, 2) ? 1.0F : rear_grip);
  });
  set_stepped(true);
}

Chassis::Parts::~Parts() {
  set_stepped(false);
  world.destroy(body->GetID());
}

void Chassis::Parts::set_stepped(bool wanted) {
  if (wheels == nullptr || std::exchange(stepped, wanted) == wanted) {
    return;
  }
  if (wanted) {
    world.system.AddConstraint(wheels);
    world.system.AddStepListener(wheels);
  } else {
    world.system.RemoveStepListener(wheels);
    world.system.RemoveConstraint(wheels);
  }
}

bool Chassis::Parts::apply(const ChassisControls& controls) const {
  bool changed = controls.throttle != 0.0F;
  if (JPH::WheeledVehicleController* drive = wheeled()) {
    const float steer = glm::clamp(controls.steer_angle / widest_steer, -1.0F, 1.0F);
    changed |= steer != drive->GetRightInput() || controls.brake != drive->GetBrakeInput();
    drive->SetDriverInput(controls.throttle, steer, controls.brake, controls.handbrake);
  } else if (JPH::TrackedVehicleController* tracks = tracked()) {
    // Jolt divides by each.
    const auto some = [](float share) { return std::abs(share) < 0.02F ? 0.02F : share; };
    changed |= controls.brake != tracks->GetBrakeInput();
    tracks->SetDriverInput(controls.throttle, some(controls.tracks.x), some(controls.tracks.y),
                           controls.brake);
  }
  return changed;
}

void Chassis::Parts::roll(float speed) const {
  for (JPH::Wheel* each : wheels->GetWheels()) {
    each->SetAngularVelocity(speed / each->GetSettings()->mRadius);
  }
  if (JPH::TrackedVehicleController* tracks = tracked()) {
    for (JPH::VehicleTrack& track : tracks->GetTracks()) {
      track.mAngularVelocity = speed / settings.layout.radii[0];
    }
  }
}

Chassis::Chassis(PhysicsWorld& world, const ChassisSettings& settings, const BodyPose& pose,
                 std::uint64_t owner)
    : parts_(std::make_unique<Parts>(world.internals(), settings, pose)) {
  parts_->body->SetUserData(owner);
}

Chassis::Chassis(Chassis&& other) noexcept = default;
Chassis& Chassis::operator=(Chassis&& other) noexcept = default;
Chassis::~Chassis() = default;

void Chassis::control(const ChassisControls& controls) {
  JPH::Body& body = *parts_->body;
  if (parts_->apply(controls)) {
    parts_->world.bodies().ActivateBody(body.GetID());
  }
  parts_->rear_grip = controls.rear_grip;

  if (body.IsActive()) {
    parts_->set_stepped(true);
    const JPH::Vec3 velocity = body.GetLinearVelocity();
    body.AddForce(-parts_->settings.hull.drag * velocity.Length() * velocity);
    if (wheels_on_ground() > 0) {
      body.AddForce(-parts_->settings.hull.downforce * velocity.LengthSq() *
                    body.GetRotation().RotateAxisY());
    }
  }
}

void Chassis::rest() {
  if (awake() || !parts_->stepped) {
    return;
  }
  // Only its wheels would notice that what it stands on has begun to move.
  const auto on_movable = [&](const JPH::Wheel* wheel) {
    return parts_->world.bodies().GetMotionType(wheel->GetContactBodyID()) !=
           JPH::EMotionType::Static;
  };
  parts_->set_stepped(std::ranges::any_of(parts_->wheels->GetWheels(), on_movable));
}

void Chassis::strip() {
  parts_->set_stepped(false);
  parts_->lost_wheels = std::exchange(parts_->wheels, nullptr);
  parts_->settings.layout.radii = {};
  parts_->world.bodies().ActivateBody(parts_->body->GetID());
}

void Chassis::set_outline(const CollisionShape& outline) {
  parts_->settings.layout.shape = outline;
  const JPH::BodyCreationSettings bare = chassis_body(parts_->settings, {});
  parts_->body->SetFriction(bare.mFriction);
  parts_->world.bodies().SetShape(parts_->body->GetID(), bare.GetShape(), false,
                                  JPH::EActivation::Activate);
}

void Chassis::place(const BodyPose& pose) {
  JPH::BodyInterface& bodies = parts_->world.bodies();
  const JPH::BodyID id = parts_->body->GetID();
  bodies.SetPositionAndRotation(id, to_jolt(pose.position), to_jolt(pose.rotation),
                                JPH::EActivation::Activate);
  bodies.SetLinearAndAngularVelocity(id, JPH::Vec3::sZero(), JPH::Vec3::sZero());
  parts_->set_stepped(true);
  if (parts_->wheels != nullptr) {
    parts_->roll(0.0F);
    parts_->wheels->ResetWarmStart();
    parts_->engine().SetCurrentRPM(parts_->settings.engine.idle_rpm);
    parts_->gearbox().Set(0, 1.0F);
  }
}

void Chassis::resume(const ChassisMotion& motion) {
  place(motion.pose);
  JPH::BodyInterface& bodies = parts_->world.bodies();
  const JPH::BodyID id = parts_->body->GetID();
  bodies.SetLinearAndAngularVelocity(id, to_jolt(motion.velocity.linear),
                                     to_jolt(motion.velocity.angular));
  if (parts_->wheels != nullptr) {
    parts_->roll(-(glm::conjugate(motion.pose.rotation) * velocity().linear).z);
    for (unsigned index = 0; index < wheel_count; ++index) {
      parts_->wheel(index).SetRotationAngle(motion.wheel_angles[index]);
    }
    const auto gears = static_cast<int>(parts_->settings.gearbox.ratios.size());
    parts_->gearbox().Set(std::clamp(motion.gear, -1, gears), 1.0F);
    parts_->engine().SetCurrentRPM(motion.rpm);
  }
  if (!motion.awake) {
    std::ignore = parts_->apply({.brake = 1.0F});
    bodies.DeactivateBody(id);
  }
}

bool Chassis::awake() const {
  return parts_->body->IsActive();
}

ChassisMotion Chassis::motion() const {
  ChassisMotion motion{pose(), velocity(), gear(), rpm(), {}, awake()};
  for (unsigned index = 0; index < wheel_count && parts_->wheels != nullptr; ++index) {
    motion.wheel_angles[index] = parts_->wheel(index).GetRotationAngle();
  }
  return motion;
}

BodyId Chassis::body() const {
  return from_jolt(parts_->body->GetID());
}

BodyPose Chassis::pose() const {
  return {from_jolt(parts_->body->GetPosition()), from_jolt(parts_->body->GetRotation())};
}

BodyVelocity Chassis::velocity() const {
  return {from_jolt(parts_->body->GetLinearVelocity()),
          from_jolt(parts_->body->GetAngularVelocity())};
}

std::array<BodyPose, wheel_count> Chassis::wheel_poses() const {
  std::array<BodyPose, wheel_count> poses;
  std::ranges::transform(parts_->settings.layout.hubs, poses.begin(),
                         [](const Vec3& hub) { return BodyPose{hub}; });
  for (unsigned index = 0; index < wheel_count && parts_->wheels != nullptr; ++index) {
    const JPH::Wheel& wheel = parts_->wheel(index);
    const JPH::Quat steering = JPH::Quat::sRotation(JPH::Vec3::sAxisY(), wheel.GetSteerAngle());
    const JPH::Quat rolling = JPH::Quat::sRotation(JPH::Vec3::sAxisX(), -wheel.GetRotationAngle());
    poses[index] = {
        from_jolt(wheel.GetSettings()->mPosition) - Vec3(0.0F, wheel.GetSuspensionLength(), 0.0F),
        from_jolt(steering * rolling)};
  }
  return poses;
}

int Chassis::wheels_on_ground() const {
  if (parts_->wheels == nullptr) {
    return 0;
  }
  const JPH::Wheels& all = parts_->wheels->GetWheels();
  const auto touching = std::ranges::count_if(all, &JPH::Wheel::HasContact);
  return static_cast<int>((touching * wheel_count + std::ssize(all) - 1) / std::ssize(all));
}

int Chassis::gear() const {
  return parts_->wheels != nullptr ? parts_->gearbox().GetCurrentGear() : 0;
}

float Chassis::rpm() const {
  return parts_->wheels != nullptr ? parts_->engine().GetCurrentRPM() : 0.0F;
}

ChassisState Chassis::state() const {
  ChassisState state{.pose = pose(), .velocity = velocity(), .rpm = rpm()};
  if (parts_->wheels == nullptr) {
    return state;
  }
  const JPH::TrackedVehicleController* tracks = parts_->tracked();
  for (unsigned index = 0; index < wheel_count; ++index) {
    state.spins[index] = tracks != nullptr ? tracks->GetTracks()[index % 2].mAngularVelocity
                                           : parts_->wheel(index).GetAngularVelocity();
  }
  JPH::StateRecorderImpl recorder;  // Jolt shows its timers in no other way.
  parts_->gearbox().SaveState(recorder);
  recorder.Read(state.gear);
  recorder.Read(state.shift);
  return state;
}

void Chassis::set_state(const ChassisState& state) {
  JPH::BodyInterface& bodies = parts_->world.bodies();
  const JPH::BodyID id = parts_->body->GetID();
  bodies.SetPositionAndRotation(id, to_jolt(state.pose.position),
                                to_jolt(state.pose.rotation).Normalized(),
                                JPH::EActivation::Activate);
  bodies.SetLinearAndAngularVelocity(id, to_jolt(state.velocity.linear),
                                     to_jolt(state.velocity.angular));
  parts_->set_stepped(true);
  if (parts_->wheels == nullptr) {
    return;
  }
  JPH::TrackedVehicleController* tracks = parts_->tracked();
  for (unsigned index = 0; index < wheel_count; ++index) {
    if (tracks != nullptr) {
      tracks->GetTracks()[index % 2].mAngularVelocity = state.spins[index];
    } else {
      parts_->wheel(index).SetAngularVelocity(state.spins[index]);
    }
  }
  parts_->engine().SetCurrentRPM(state.rpm);
  JPH::StateRecorderImpl recorder;
  const auto gears = static_cast<int>(parts_->settings.gearbox.ratios.size());
  recorder.Write(std::clamp(state.gear, -1, gears));
  recorder.Write(state.shift);
  parts_->gearbox().RestoreState(recorder);
}

ChassisSnapshot Chassis::capture() const {
  const JPH::PhysicsSystem& system = parts_->world.system;
  JPH::StateRecorderImpl recorder;
  system.SaveBodyState(*parts_->body, recorder);
  if (parts_->wheels != nullptr) {
    parts_->wheels->SaveState(recorder);
  }
  const ContactsOf own(parts_->body->GetID());
  constexpr auto wanted = JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts;
  system.SaveState(recorder, wanted, &own);
  const std::string data = recorder.GetData();
  const auto bytes = std::as_bytes(std::span(data));
  return {parts_->world.origin, {bytes.begin(), bytes.end()}};
}

void Chassis::restore(const ChassisSnapshot& snapshot) {
  PhysicsWorld::Internals& world = parts_->world;
  JPH::StateRecorderImpl recorder;
  recorder.WriteBytes(snapshot.bytes.data(), snapshot.bytes.size());
  world.system.RestoreBodyState(*parts_->body, recorder);
  parts_->set_stepped(true);
  if (parts_->wheels != nullptr) {
    parts_->wheels->RestoreState(recorder);
  }
  require(world.system.RestoreState(recorder) && !recorder.IsFailed(),
          "a snapshot comes from `capture`");
  if (snapshot.origin != world.origin) {
    world.bodies().SetPosition(
        parts_->body->GetID(),
        parts_->body->GetPosition() + origin_offset(snapshot.origin, world.origin),
        JPH::EActivation::DontActivate);
  }
}

}  // namespace sprawl
