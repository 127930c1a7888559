#include "population/kerbside/pull_in.hpp"

#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl::kerbside {
namespace {

/// Metres and seconds.
struct PullInSettings {
  float swerve = 8.5F;  ///< The last part of the way, in which it leaves the lane.
  float shortest = 12.0F;
  float longest = 40.0F;
  float nearest_lane = 1.6F;
  float farthest_lane = 3.3F;
  float alignment = 0.997F;  ///< The cosine of the angle between the car and the bay.
  float slowest = 2.0F;
  float braking = 2.5F;
  float hard_braking = 9.0F;
  float acceleration = 2.0F;
  float swerve_speed = 4.0F;
  float kerb_height = 0.12F;
  float patience = 20.0F;
};
constexpr PullInSettings settings;

/// The speed from which it can just slow down for the swerve, and then stop.
float speed_for(float left) {
  const float squared = settings.swerve_speed * settings.swerve_speed;
  return std::sqrt(left > settings.swerve
                       ? squared + 2.0F * settings.braking * (left - settings.swerve)
                       : squared * std::max(left, 0.02F) / settings.swerve);
}

}  // namespace

std::optional<PullIn> PullIn::plan(Scene& scene, Entity car, const DVec3& bay,
                                   const Quat& rotation) {
  const std::optional<VehicleFacts> facts = vehicle_facts(scene, car);
  if (!facts || facts->kind != VehicleKind::car || !fits_a_bay(*facts)) {
    return std::nullopt;
  }
  const Pose chassis = compose(inverse({Vec3(bay - scene.origin()), rotation}),
                               compose(scene.transforms().local(car), facts->mount));
  PullIn way;
  way.facts_ = *facts;
  way.bay_ = bay;
  way.rotation_ = rotation;
  way.start_ = chassis.position;
  way.left_ = chassis.position.z;
  way.speed_ = way.cruise_ = glm::length(scene.get<Guided>(car).velocity);
  const float aside = std::abs(way.start_.x);
  if (way.left_ < settings.shortest || way.left_ > settings.longest ||
      aside < settings.nearest_lane || aside > settings.farthest_lane ||
      std::abs(way.start_.y) > 0.5F || -chassis.forward().z < settings.alignment ||
      way.speed_ < settings.slowest || way.speed_ > speed_for(way.left_)) {
    return std::nullopt;
  }
  for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
    if (!way.is_clear(scene, car, share * settings.swerve)) {
      return std::nullopt;
    }
  }
  return way;
}

Pose PullIn::pose_at(const Scene& scene, float left) const {
  const auto point_at = [&](float metres) {
    const float out = glm::smoothstep(0.0F, settings.swerve, metres);
    const float rise = (start_.y + settings.kerb_height) * metres / start_.z;
    return Vec3(start_.x * out, rise - settings.kerb_height * glm::smoothstep(0.2F, 0.7F, out),
                metres);
  };
  const Vec3 heading = point_at(left - 0.05F) - point_at(left + 0.05F);
  return compose({Vec3(bay_ - scene.origin()), rotation_},
                 {point_at(left), standing_on({0.0F, 1.0F, 0.0F}, from_above(heading))});
}

bool PullIn::is_clear(Scene& scene, Entity car, float left) const {
  return scene.resource<Depot>().is_clear(facts_, pose_at(scene, std::max(left, 0.0F)),
                                          vehicle_body(scene, car));
}

PullIn::Progress PullIn::steer(Scene& scene, Entity car) {
  const float stopping = 1.0F + speed_ * speed_ / settings.hard_braking;
  const bool clear =
      is_clear(scene, car, left_ - stopping) && is_clear(scene, car, left_ - stopping / 2.0F);
  speed_ = clear ? std::min({speed_ + settings.acceleration * tick_seconds,
                             std::max(cruise_, settings.swerve_speed), speed_for(left_)})
                 : std::max(speed_ - settings.hard_braking * tick_seconds, 0.0F);
  waited_ += clear ? 0.0F : tick_seconds;
  left_ = std::max(left_ - speed_ * tick_seconds, 0.0F);

  const Pose chassis = pose_at(scene, left_);
  Pose pose = compose(chassis, inverse(facts_.mount));
  pose.rotation = glm::normalize(pose.rotation);
  scene.transforms().set_local(car, pose);
  scene.registry().get<Guided>(car).velocity = chassis.forward() * (left_ > 0.0F ? speed_ : 0.0F);
  if (left_ == 0.0F) {
    return Progress::parked;
  }
  return waited_ > settings.patience ? Progress::blocked : Progress::moving;
}

}  // namespace sprawl::kerbside
