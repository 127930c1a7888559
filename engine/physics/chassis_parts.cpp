#include "physics/chassis_parts.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "physics/jolt.hpp"

namespace sprawl {
namespace {

constexpr float hull_friction = 0.1F;  ///< Low, so that it glances off walls.

/// A hull with raised, narrowed bumpers and a cabin, so that it clears ramps and rolls off its
/// roof.
JPH::RefConst<JPH::Shape> outline_of(const ChassisLayout& car) {
  const Vec3 half = car.bounds.size() / 2.0F;
  const Vec3 middle = car.bounds.centre();
  const float roof = car.bounds.max.y;
  const float waist = roof * 0.6F;
  JPH::Array<JPH::Vec3> points;
  for (const float side : {-half.x, half.x}) {
    for (const float end : {-1.0F, 1.0F}) {
      const float past_axle = end * (car.wheelbase() / 2.0F + car.radii[end < 0.0F ? 0 : 2]);
      points.emplace_back(middle.x + side, car.clearance,
                          std::clamp(past_axle, car.bounds.min.z, car.bounds.max.z));
      points.emplace_back(middle.x + side, waist, middle.z + end * half.z * 0.85F);
      points.emplace_back(middle.x + side * 0.8F, car.clearance * 1.5F, middle.z + end * half.z);
      points.emplace_back(middle.x + side * 0.8F, waist, middle.z + end * half.z);
      points.emplace_back(middle.x + side * 0.7F, roof, middle.z + end * half.z * 0.4F);
    }
  }
  const JPH::ShapeSettings::ShapeResult hull = JPH::ConvexHullShapeSettings(points).Create();
  require(hull.IsValid(), "a chassis has a volume");
  return hull.Get().GetPtr();
}

JPH::LinearCurve curve_of(std::span<const float> pairs, float scale) {
  JPH::LinearCurve curve;
  for (std::size_t first = 0; first + 1 < pairs.size(); first += 2) {
    curve.AddPoint(pairs[first], pairs[first + 1] * scale);
  }
  return curve;
}

JPH::Ref<JPH::WheelSettings> wheel_of(const ChassisSettings& car, unsigned index, float gravity) {
  // A wheel's inertia, as a share of the whole vehicle's mass times its radius squared.
  constexpr float inertia_share = 0.0102F;
  const bool front = is_front(index);
  const float share = front ? car.hull.front_weight : 1.0F - car.hull.front_weight;
  const float load = car.hull.mass * share / 2.0F;
  const float radians_a_second = 2.0F * pi * car.suspension.hertz;
  const float sag = gravity / (radians_a_second * radians_a_second);
  // The ray that finds the ground starts well inside the hull, where no ground can be.
  const float rest_length = car.suspension.travel + car.layout.clearance;

  const JPH::Ref wheel = new JPH::WheelSettingsWV;
  wheel->mPosition = to_jolt(car.layout.hubs[index] + Vec3(0.0F, rest_length, 0.0F));
  wheel->mWheelForward = -JPH::Vec3::sAxisZ();
  wheel->mRadius = car.layout.radii[index];
  wheel->mSuspensionMinLength = rest_length - car.suspension.travel;
  wheel->mSuspensionMaxLength = rest_length + sag;
  wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping,
                              load * radians_a_second * radians_a_second,
                              2.0F * load * car.suspension.damping * radians_a_second};
  wheel->mInertia = inertia_share * car.hull.mass * wheel->mRadius * wheel->mRadius;
  wheel->mAngularDamping = 0.2F;  // A share of its spin each second: the rolling resistance.
  wheel->mMaxSteerAngle = front ? widest_steer : 0.0F;
  wheel->mMaxBrakeTorque = car.brakes.torque;
  wheel->mMaxHandBrakeTorque = front ? 0.0F : car.brakes.handbrake_torque;
  wheel->mLongitudinalFriction = curve_of(car.tyres.traction_curve, car.tyres.traction);
  wheel->mLateralFriction =
      curve_of(car.tyres.grip_curve, front ? car.tyres.front_grip : car.tyres.rear_grip);
  return wheel.GetPtr();
}

JPH::Ref<JPH::VehicleControllerSettings> drivetrain_of(const EngineSettings& engine,
                                                       const GearboxSettings& gears) {
  constexpr float clutch_slip = 34.0F;  // Radians a second, under the engine's whole torque.
  const JPH::Ref drive = new JPH::WheeledVehicleControllerSettings;
  drive->mEngine.mMaxTorque = engine.torque;
  drive->mEngine.mNormalizedTorque = curve_of(engine.curve, 1.0F);
  drive->mEngine.mMinRPM = engine.idle_rpm;
  drive->mEngine.mMaxRPM = engine.top_rpm;
  drive->mEngine.mInertia = engine.inertia;
  drive->mEngine.mAngularDamping = engine.damping;
  JPH::VehicleTransmissionSettings& gearbox = drive->mTransmission;
  gearbox.mGearRatios.assign(gears.ratios.begin(), gears.ratios.end());
  gearbox.mReverseGearRatios = {-gears.reverse_ratio};
  gearbox.mSwitchTime = gears.shift_seconds;
  gearbox.mClutchReleaseTime = gears.shift_seconds;
  gearbox.mClutchStrength = engine.torque / clutch_slip;
  gearbox.mShiftUpRPM = gears.shift_up * engine.top_rpm;
  gearbox.mShiftDownRPM = gears.shift_down * engine.top_rpm;
  for (const int left_wheel : {0, 2}) {
    const float share = left_wheel == 0 ? gears.front_drive : 1.0F - gears.front_drive;
    if (share > 0.0F) {
      JPH::VehicleDifferentialSettings& axle = drive->mDifferentials.emplace_back();
      axle.mLeftWheel = left_wheel;
      axle.mRightWheel = left_wheel + 1;
      axle.mDifferentialRatio = gears.final_ratio;
      axle.mEngineTorqueRatio = share;
    }
  }
  return drive.GetPtr();
}

}  // namespace

JPH::BodyCreationSettings chassis_body(const ChassisSettings& car, const BodyPose& pose) {
  const ChassisLayout& layout = car.layout;
  const JPH::RefConst<JPH::Shape> hull =
      layout.shape.empty() ? outline_of(layout) : layout.shape.jolt().shape;
  const JPH::Vec3 mass_centre(0.0F, car.hull.mass_height,
                              (0.5F - car.hull.front_weight) * layout.wheelbase());
  JPH::BodyCreationSettings body(
      new JPH::OffsetCenterOfMassShape(hull, mass_centre - hull->GetCenterOfMass()),
      to_jolt(pose.position), to_jolt(pose.rotation), JPH::EMotionType::Dynamic, moving_layer);
  body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(to_jolt(layout.bounds.size()), 1.0F);
  body.mMassPropertiesOverride.ScaleToMass(car.hull.mass);
  body.mMotionQuality = JPH::EMotionQuality::LinearCast;
  body.mEnhancedInternalEdgeRemoval = true;
  body.mFriction = hull_friction;
  body.mLinearDamping = 0.0F;
  body.mAngularDamping = 0.4F;
  body.mMaxAngularVelocity = 2.0F * pi;
  return body;
}

JPH::VehicleConstraintSettings running_gear(const ChassisSettings& car, float gravity) {
  JPH::VehicleConstraintSettings vehicle;
  vehicle.mForward = -JPH::Vec3::sAxisZ();
  for (unsigned index = 0; index < wheel_count; ++index) {
    vehicle.mWheels.push_back(wheel_of(car, index, gravity));
  }
  vehicle.mController = drivetrain_of(car.engine, car.gearbox);
  return vehicle;
}

}  // namespace sprawl
