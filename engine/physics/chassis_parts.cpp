#include "physics/chassis_parts.hpp"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "physics/chassis_outline.hpp"
#include "physics/jolt.hpp"

namespace sprawl {
namespace {

constexpr float hull_friction = 0.1F;  ///< Low, so that it glances off walls.
constexpr float wreck_friction = 0.7F;

JPH::LinearCurve curve_of(std::span<const float> pairs, float scale) {
  JPH::LinearCurve curve;
  for (std::size_t first = 0; first + 1 < pairs.size(); first += 2) {
    curve.AddPoint(pairs[first], pairs[first + 1] * scale);
  }
  return curve;
}

/// `load` is in kilograms.
void spring(JPH::WheelSettings& wheel, const ChassisSettings& car, const Vec3& hub, float load,
            float gravity) {
  const float radians_a_second = 2.0F * pi * car.suspension.hertz;
  const float sag = gravity / (radians_a_second * radians_a_second);
  // The ray that finds the ground starts well inside the hull, where no ground can be.
  const float rest_length = car.suspension.travel + car.layout.clearance;
  wheel.mPosition = to_jolt(hub + Vec3(0.0F, rest_length, 0.0F));
  wheel.mWheelForward = -JPH::Vec3::sAxisZ();
  wheel.mSuspensionMinLength = rest_length - car.suspension.travel;
  wheel.mSuspensionMaxLength = rest_length + sag;
  wheel.mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping,
                             load * radians_a_second * radians_a_second,
                             2.0F * load * car.suspension.damping * radians_a_second};
}

JPH::Ref<JPH::WheelSettings> wheel_of(const ChassisSettings& car, unsigned index, float gravity) {
  // A wheel's inertia, as a share of the whole vehicle's mass times its radius squared.
  constexpr float inertia_share = 0.0102F;
  const bool front = is_front(index);
  const float share = front ? car.hull.front_weight : 1.0F - car.hull.front_weight;
  const float to_an_axle = car.layout.build == Build::motorcycle ? 1.0F : 2.0F;

  const JPH::Ref wheel = new JPH::WheelSettingsWV;
  spring(*wheel, car, car.layout.hubs[index], car.hull.mass * share / to_an_axle, gravity);
  wheel->mRadius = car.layout.radii[index];
  wheel->mInertia =
      inertia_share * car.hull.mass * wheel->mRadius * wheel->mRadius * (2.0F / to_an_axle);
  wheel->mAngularDamping = 0.2F;  // A share of its spin each second: the rolling resistance.
  wheel->mMaxSteerAngle = front ? widest_steer : 0.0F;
  wheel->mMaxBrakeTorque = car.brakes.torque;
  wheel->mMaxHandBrakeTorque = front ? 0.0F : car.brakes.handbrake_torque;
  wheel->mLongitudinalFriction = curve_of(car.tyres.traction_curve, car.tyres.traction);
  wheel->mLateralFriction =
      curve_of(car.tyres.grip_curve, front ? car.tyres.front_grip : car.tyres.rear_grip);
  return wheel.GetPtr();
}

/// `along` runs from 0 at the front of the track to 1 at its rear.
JPH::Ref<JPH::WheelSettings> road_wheel_of(const ChassisSettings& tank, unsigned side, float along,
                                           float gravity) {
  const JPH::Ref wheel = new JPH::WheelSettingsTV;
  spring(*wheel, tank, glm::mix(tank.layout.hubs[side], tank.layout.hubs[side + 2], along),
         tank.hull.mass / (2.0F * road_wheels), gravity);
  wheel->mRadius = tank.layout.radii[0];
  wheel->mLongitudinalFriction = tank.tyres.traction;
  // The ends of a track scrub sideways in every turn, so it is the middle that holds the tank.
  wheel->mLateralFriction = glm::mix(tank.tyres.front_grip, tank.tyres.rear_grip, along) *
                            (1.5F - 2.2F * std::abs(along - 0.5F));
  return wheel.GetPtr();
}

template <class Controller>
JPH::Ref<Controller> power_unit_of(const EngineSettings& engine, const GearboxSettings& gears) {
  constexpr float clutch_slip = 34.0F;  // Radians a second, under the engine's whole torque.
  JPH::Ref drive = new Controller;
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
  return drive;
}

void add_tracks(JPH::VehicleConstraintSettings& vehicle, const ChassisSettings& tank,
                float gravity) {
  constexpr float inertia_share = 0.03F;  // As a wheel's.
  const JPH::Ref drive =
      power_unit_of<JPH::TrackedVehicleControllerSettings>(tank.engine, tank.gearbox);
  drive->mEngine.mMaxTorque /= 2.0F;  // Jolt gives all of it to each track.
  for (const unsigned side : {0U, 1U}) {
    JPH::VehicleTrackSettings& track = drive->mTracks[side];
    for (unsigned wheel = 0; wheel < road_wheels; ++wheel) {
      track.mWheels.push_back(side * road_wheels + wheel);
      vehicle.mWheels.push_back(
          road_wheel_of(tank, side, static_cast<float>(wheel) / (road_wheels - 1), gravity));
    }
    track.mDrivenWheel = track.mWheels.back();
    track.mInertia = inertia_share * tank.hull.mass * tank.layout.radii[0] * tank.layout.radii[0];
    track.mMaxBrakeTorque = tank.brakes.torque;
    track.mDifferentialRatio = tank.gearbox.final_ratio;
  }
  vehicle.mController = drive.GetPtr();
}

JPH::Ref<JPH::VehicleControllerSettings> drivetrain_of(const ChassisSettings& car) {
  const GearboxSettings& gears = car.gearbox;
  const JPH::Ref drive = power_unit_of<JPH::WheeledVehicleControllerSettings>(car.engine, gears);
  const bool single = car.layout.build == Build::motorcycle;
  for (const int left_wheel : {0, 2}) {
    const float share = left_wheel == 0 ? gears.front_drive : 1.0F - gears.front_drive;
    if (share > 0.0F) {
      JPH::VehicleDifferentialSettings& axle = drive->mDifferentials.emplace_back();
      axle.mLeftWheel = single ? left_wheel / 2 : left_wheel;
      axle.mRightWheel = single ? -1 : left_wheel + 1;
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
      (layout.shape.empty() ? outline_of(layout) : layout.shape).jolt().shape;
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
  body.mFriction = layout.radii[0] > 0.0F ? hull_friction : wreck_friction;
  body.mLinearDamping = 0.0F;
  body.mAngularDamping = 0.4F;
  body.mMaxAngularVelocity = 2.0F * pi;
  return body;
}

JPH::VehicleConstraintSettings running_gear(const ChassisSettings& car, float gravity) {
  JPH::VehicleConstraintSettings vehicle;
  vehicle.mForward = -JPH::Vec3::sAxisZ();
  if (car.layout.build == Build::tank) {
    add_tracks(vehicle, car, gravity);
    return vehicle;
  }
  const unsigned step = car.layout.build == Build::motorcycle ? 2 : 1;
  for (unsigned index = 0; index < wheel_count; index += step) {
    vehicle.mWheels.push_back(wheel_of(car, index, gravity));
  }
  vehicle.mController = drivetrain_of(car);
  return vehicle;
}

}  // namespace sprawl
