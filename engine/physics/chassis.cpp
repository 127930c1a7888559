#include "physics/chassis.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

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

  [[nodiscard]] JPH::WheeledVehicleController& drivetrain() const {
    return *static_cast<JPH::WheeledVehicleController*>(wheels->GetController());
  }

  PhysicsWorld::Internals& world;
  ChassisSettings settings;
  JPH::Body* body;
  UnderWheels ground_filter;
  JPH::Ref<JPH::VehicleConstraint> wheels;
  float rear_grip = 1.0F;
};

Chassis::Parts::Parts(PhysicsWorld::Internals& home, const ChassisSettings& car,
                      const BodyPose& pose)
    : world(home),
      settings(car),
      body(&add_hull(world, car, pose)),
      ground_filter(*body),
      wheels(new JPH::VehicleConstraint(*body, running_gear(car, world.settings.gravity))) {
  // A ray meets a kerb as a step for the spring, where a swept wheel would meet a wall.
  const JPH::Ref rays = new JPH::VehicleCollisionTesterRay(moving_layer);
  rays->SetBodyFilter(&ground_filter);
  wheels->SetVehicleCollisionTester(rays);
  wheels->SetCombineFriction([this](unsigned wheel, float& along, float& across,
                                    const JPH::Body& ground, const JPH::SubShapeID& /*part*/) {
    const float surface = grip_on(settings.tyres, kind_of(ground));
    along *= surface;
    across *= surface * (is_front(wheel) ? 1.0F : rear_grip);
  });
  world.system.AddConstraint(wheels);
  world.system.AddStepListener(wheels);
}

Chassis::Parts::~Parts() {
  world.system.RemoveStepListener(wheels);
  world.system.RemoveConstraint(wheels);
  world.destroy(body->GetID());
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
  JPH::WheeledVehicleController& drivetrain = parts_->drivetrain();
  JPH::Body& body = *parts_->body;
  const float steer = glm::clamp(controls.steer_angle / widest_steer, -1.0F, 1.0F);
  if (controls.throttle != 0.0F || steer != drivetrain.GetRightInput() ||
      controls.brake != drivetrain.GetBrakeInput()) {
    parts_->world.bodies().ActivateBody(body.GetID());
  }
  drivetrain.SetDriverInput(controls.throttle, steer, controls.brake, controls.handbrake);
  parts_->rear_grip = controls.rear_grip;

  if (body.IsActive()) {
    const JPH::Vec3 velocity = body.GetLinearVelocity();
    body.AddForce(-parts_->settings.hull.drag * velocity.Length() * velocity);
    if (wheels_on_ground() > 0) {
      body.AddForce(-parts_->settings.hull.downforce * velocity.LengthSq() *
                    body.GetRotation().RotateAxisY());
    }
  }
}

void Chassis::place(const BodyPose& pose) {
  JPH::BodyInterface& bodies = parts_->world.bodies();
  const JPH::BodyID id = parts_->body->GetID();
  bodies.SetPositionAndRotation(id, to_jolt(pose.position), to_jolt(pose.rotation),
                                JPH::EActivation::Activate);
  bodies.SetLinearAndAngularVelocity(id, JPH::Vec3::sZero(), JPH::Vec3::sZero());
  for (JPH::Wheel* wheel : parts_->wheels->GetWheels()) {
    wheel->SetAngularVelocity(0.0F);
  }
  parts_->wheels->ResetWarmStart();
  parts_->drivetrain().GetEngine().SetCurrentRPM(parts_->settings.engine.idle_rpm);
  parts_->drivetrain().GetTransmission().Set(0, 1.0F);
}

void Chassis::resume(const ChassisMotion& motion) {
  place(motion.pose);
  JPH::BodyInterface& bodies = parts_->world.bodies();
  const JPH::BodyID id = parts_->body->GetID();
  bodies.SetLinearAndAngularVelocity(id, to_jolt(motion.velocity.linear),
                                     to_jolt(motion.velocity.angular));
  const float speed = -(glm::conjugate(motion.pose.rotation) * velocity().linear).z;
  for (unsigned index = 0; index < wheel_count; ++index) {
    JPH::Wheel& wheel = *parts_->wheels->GetWheel(index);
    wheel.SetAngularVelocity(speed / wheel.GetSettings()->mRadius);
    wheel.SetRotationAngle(motion.wheel_angles[index]);
  }
  const auto gears = static_cast<int>(parts_->settings.gearbox.ratios.size());
  parts_->drivetrain().GetTransmission().Set(std::clamp(motion.gear, -1, gears), 1.0F);
  parts_->drivetrain().GetEngine().SetCurrentRPM(motion.rpm);
  if (!motion.awake) {
    parts_->drivetrain().SetDriverInput(0.0F, 0.0F, 1.0F, 0.0F);
    bodies.DeactivateBody(id);
  }
}

bool Chassis::awake() const {
  return parts_->body->IsActive();
}

ChassisMotion Chassis::motion() const {
  ChassisMotion motion{pose(), velocity(), gear(), rpm(), {}, awake()};
  for (unsigned index = 0; index < wheel_count; ++index) {
    motion.wheel_angles[index] = parts_->wheels->GetWheel(index)->GetRotationAngle();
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
  for (unsigned index = 0; index < wheel_count; ++index) {
    const JPH::Wheel& wheel = *parts_->wheels->GetWheel(index);
    const JPH::Quat steering = JPH::Quat::sRotation(JPH::Vec3::sAxisY(), wheel.GetSteerAngle());
    const JPH::Quat rolling = JPH::Quat::sRotation(JPH::Vec3::sAxisX(), -wheel.GetRotationAngle());
    poses[index] = {
        from_jolt(wheel.GetSettings()->mPosition) - Vec3(0.0F, wheel.GetSuspensionLength(), 0.0F),
        from_jolt(steering * rolling)};
  }
  return poses;
}

int Chassis::wheels_on_ground() const {
  int count = 0;
  for (const JPH::Wheel* wheel : parts_->wheels->GetWheels()) {
    count += wheel->HasContact() ? 1 : 0;
  }
  return count;
}

int Chassis::gear() const {
  return parts_->drivetrain().GetTransmission().GetCurrentGear();
}

float Chassis::rpm() const {
  return parts_->drivetrain().GetEngine().GetCurrentRPM();
}

ChassisSnapshot Chassis::capture() const {
  const JPH::PhysicsSystem& system = parts_->world.system;
  JPH::StateRecorderImpl recorder;
  system.SaveBodyState(*parts_->body, recorder);
  parts_->wheels->SaveState(recorder);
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
  parts_->wheels->RestoreState(recorder);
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
