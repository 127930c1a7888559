#include "physics/chassis.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

constexpr float widest_steer = pi / 3.0F;  ///< Radians; what Jolt's steering input of 1 stands for.
constexpr float hull_friction = 0.1F;      ///< Low, so that it glances off walls.

constexpr bool is_front(unsigned wheel) {
  return wheel < 2;
}

/// A hull with raised, narrowed bumpers and a cabin, so that it clears ramps and rolls off its
/// roof.
JPH::RefConst<JPH::Shape> hull_of(const ChassisSettings& car) {
  const Vec3 half = car.size / 2.0F;
  const float waist = car.size.y * 0.6F;
  JPH::Array<JPH::Vec3> points;
  for (const float side : {-half.x, half.x}) {
    for (const float end : {-1.0F, 1.0F}) {
      points.emplace_back(side, car.clearance, end * (car.wheelbase / 2.0F + car.wheel_radius));
      points.emplace_back(side, waist, end * half.z * 0.85F);
      points.emplace_back(side * 0.8F, car.clearance * 1.5F, end * half.z);
      points.emplace_back(side * 0.8F, waist, end * half.z);
      points.emplace_back(side * 0.7F, car.size.y, end * half.z * 0.4F);
    }
  }
  const JPH::ShapeSettings::ShapeResult hull = JPH::ConvexHullShapeSettings(points).Create();
  require(hull.IsValid(), "a chassis has a volume");
  return new JPH::OffsetCenterOfMassShape(
      hull.Get(), JPH::Vec3(0.0F, car.mass_height, 0.0F) - hull.Get()->GetCenterOfMass());
}

JPH::BodyCreationSettings body_of(const ChassisSettings& car, const BodyPose& pose) {
  JPH::BodyCreationSettings body(hull_of(car), to_jolt(pose.position), to_jolt(pose.rotation),
                                 JPH::EMotionType::Dynamic, moving_layer);
  body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(to_jolt(car.size), 1.0F);
  body.mMassPropertiesOverride.ScaleToMass(car.mass);
  body.mMotionQuality = JPH::EMotionQuality::LinearCast;
  body.mEnhancedInternalEdgeRemoval = true;
  body.mFriction = hull_friction;
  body.mLinearDamping = 0.0F;
  body.mAngularDamping = 0.4F;
  body.mMaxAngularVelocity = 2.0F * pi;
  return body;
}

JPH::LinearCurve curve_of(std::initializer_list<Vec2> points, float scale) {
  JPH::LinearCurve curve;
  for (const Vec2 point : points) {
    curve.AddPoint(point.x, point.y * scale);
  }
  return curve;
}

JPH::Ref<JPH::WheelSettings> wheel_of(const ChassisSettings& car, unsigned index, float gravity) {
  const bool front = is_front(index);
  const float load = car.mass / wheel_count;
  const float radians_a_second = 2.0F * pi * car.spring_hertz;
  const float sag = gravity / (radians_a_second * radians_a_second);
  // The ray that finds the ground starts well inside the hull, where no ground can be.
  const float rest_length = car.bump_travel + car.clearance;

  const JPH::Ref wheel = new JPH::WheelSettingsWV;
  wheel->mPosition = {(index % 2 == 0 ? -0.5F : 0.5F) * car.track, car.wheel_radius + rest_length,
                      (front ? -0.5F : 0.5F) * car.wheelbase};
  wheel->mWheelForward = -JPH::Vec3::sAxisZ();
  wheel->mRadius = car.wheel_radius;
  wheel->mSuspensionMinLength = rest_length - car.bump_travel;
  wheel->mSuspensionMaxLength = rest_length + sag;
  wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping,
                              load * radians_a_second * radians_a_second,
                              2.0F * load * car.spring_damping * radians_a_second};
  wheel->mInertia = 1.5F;
  wheel->mMaxSteerAngle = front ? widest_steer : 0.0F;
  wheel->mMaxBrakeTorque = car.brake_torque;
  wheel->mMaxHandBrakeTorque = front ? 0.0F : car.handbrake_torque;
  // By slip ratio, and by degrees of slip. Neither starts at zero, or it would creep on slopes.
  wheel->mLongitudinalFriction =
      curve_of({{0.0F, 1.0F}, {0.3F, 1.0F}, {1.0F, 0.85F}}, car.traction);
  wheel->mLateralFriction = curve_of({{0.0F, 0.6F}, {3.0F, 1.0F}, {25.0F, 0.95F}, {90.0F, 0.7F}},
                                     front ? car.front_grip : car.rear_grip);
  return wheel.GetPtr();
}

JPH::Ref<JPH::VehicleControllerSettings> drivetrain_of(const ChassisSettings& car) {
  const JPH::Ref drive = new JPH::WheeledVehicleControllerSettings;
  drive->mEngine.mMaxTorque = car.torque;
  drive->mEngine.mMinRPM = car.idle_rpm;
  drive->mEngine.mMaxRPM = car.top_rpm;
  drive->mEngine.mInertia = 0.25F;
  drive->mEngine.mAngularDamping = 0.3F;
  JPH::VehicleTransmissionSettings& gearbox = drive->mTransmission;
  gearbox.mGearRatios.assign(car.gear_ratios.begin(), car.gear_ratios.end());
  gearbox.mReverseGearRatios = {-car.reverse_ratio};
  gearbox.mSwitchTime = car.shift_seconds;
  gearbox.mClutchReleaseTime = car.shift_seconds;
  gearbox.mShiftUpRPM = 0.88F * car.top_rpm;
  gearbox.mShiftDownRPM = 0.42F * car.top_rpm;
  for (const int left_wheel : {0, 2}) {
    const float share = left_wheel == 0 ? car.front_drive : 1.0F - car.front_drive;
    if (share > 0.0F) {
      JPH::VehicleDifferentialSettings& axle = drive->mDifferentials.emplace_back();
      axle.mLeftWheel = left_wheel;
      axle.mRightWheel = left_wheel + 1;
      axle.mDifferentialRatio = car.final_ratio;
      axle.mEngineTorqueRatio = share;
    }
  }
  return drive.GetPtr();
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
  JPH::Ref<JPH::VehicleConstraint> wheels;
  float rear_grip = 1.0F;
};

Chassis::Parts::Parts(PhysicsWorld::Internals& home, const ChassisSettings& car,
                      const BodyPose& pose)
    : world(home), settings(car), body(world.bodies().CreateBody(body_of(car, pose))) {
  require(body != nullptr, "there is room for a chassis's body");
  world.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);

  JPH::VehicleConstraintSettings vehicle;
  vehicle.mForward = -JPH::Vec3::sAxisZ();
  for (unsigned index = 0; index < wheel_count; ++index) {
    vehicle.mWheels.push_back(wheel_of(car, index, world.settings.gravity));
  }
  vehicle.mController = drivetrain_of(car);
  wheels = new JPH::VehicleConstraint(*body, vehicle);
  // A ray meets a kerb as a step for the spring, where a swept wheel would meet a wall.
  wheels->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
  wheels->SetCombineFriction([this](unsigned wheel, float& along, float& across,
                                    const JPH::Body& ground, const JPH::SubShapeID& /*part*/) {
    const bool off_road = ground.GetObjectLayer() == layer_of(Hit::terrain);
    const float surface = off_road ? settings.off_road_grip : 1.0F;
    along *= surface;
    across *= surface * (is_front(wheel) ? 1.0F : rear_grip);
  });
  world.system.AddConstraint(wheels);
  world.system.AddStepListener(wheels);
}

Chassis::Parts::~Parts() {
  world.system.RemoveStepListener(wheels);
  world.system.RemoveConstraint(wheels);
  const JPH::BodyID id = body->GetID();
  world.bodies().RemoveBody(id);
  world.bodies().DestroyBody(id);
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
    body.AddForce(-parts_->settings.drag * velocity.Length() * velocity);
    if (wheels_on_ground() > 0) {
      body.AddForce(-parts_->settings.downforce * velocity.LengthSq() *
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
  parts_->drivetrain().GetEngine().SetCurrentRPM(parts_->settings.idle_rpm);
  parts_->drivetrain().GetTransmission().Set(0, 1.0F);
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
