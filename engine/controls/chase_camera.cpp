#include "controls/chase_camera.hpp"

#include <algorithm>

#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr Vec3 backwards{0.0F, 0.0F, 1.0F};
constexpr HitFilter fixed_things{.water = true, .moving = false};

float ease(float value, float goal, float seconds) {
  return goal + (value - goal) * std::exp(-tick_seconds / seconds);
}

/// The yaw of `direction` that is nearest to `yaw`; `yaw` itself if it points up or down.
float nearest_yaw(float yaw, const Vec3& direction) {
  if (glm::length(from_above(direction)) < 0.2F) {
    return yaw;
  }
  return yaw + std::remainder(std::atan2(-direction.x, -direction.z) - yaw, 2.0F * pi);
}

float slope_of(const Vec3& facing) {
  return std::asin(std::clamp(facing.y, -0.45F, 0.45F));
}

}  // namespace

ChaseSettings ChaseSettings::for_vehicle(const Vec3& size) {
  constexpr Vec3 sedan{1.78F, 1.42F, 4.4F};
  ChaseSettings settings;
  const float bulk = std::max(size.x / sedan.x, size.y / sedan.y);
  settings.pivot_height *= size.y / sedan.y;
  settings.boom = size.z / 2.0F + (settings.boom - sedan.z / 2.0F) * bulk;
  settings.radius *= std::min(1.0F, size.y / sedan.y);
  return settings;
}

void ChaseCamera::cut_to(const ChaseTarget& target) {
  const float yaw = nearest_yaw(0.0F, target.facing);
  latest_ = {
      .yaw = yaw, .slope = slope_of(target.facing), .boom = settings_.boom, .aerial_yaw = yaw};
  before_ = latest_;
  height_ = target.position.y;
  climb_ = 0.0F;
}

void ChaseCamera::tick(const ChaseTarget& target, const PhysicsWorld& physics) {
  constexpr float most_sink = 0.25F;  // Metres.
  before_ = latest_;
  Rig& rig = latest_;
  // Going forwards it leans towards the motion, so that a slide shows the car's flank.
  const float speed = glm::length(target.velocity);
  const float onward = std::clamp(glm::dot(target.velocity, target.facing) / 8.0F, 0.0F, 1.0F);
  const Vec3 heading = target.facing + target.velocity * (onward / std::max(speed, 1.0F));
  rig.yaw = ease(rig.yaw, nearest_yaw(rig.yaw, heading), settings_.turn_seconds);
  rig.aerial_yaw = ease(rig.aerial_yaw, rig.yaw, settings_.aerial_turn_seconds);
  rig.slope = ease(rig.slope, slope_of(target.facing), settings_.slope_seconds);
  rig.rush = ease(rig.rush, std::min(1.0F, speed / settings_.rush_speed), settings_.slope_seconds);

  // Only the part of a rise that is not a steady climb is held back.
  const auto rise =
      static_cast<float>(target.position.y - std::exchange(height_, target.position.y));
  climb_ = ease(climb_, rise / tick_seconds, settings_.slope_seconds);
  rig.sink =
      std::clamp(ease(rig.sink + rise - climb_ * tick_seconds, 0.0F, settings_.bounce_seconds),
                 -most_sink, most_sink);

  rig.boom = free_length(on_pivot(rig, target.position, 0.0F),
                         ease(rig.boom, settings_.boom, settings_.extend_seconds), physics);
}

ChaseCamera::Rig ChaseCamera::blended(float fraction) const {
  const auto mix = [&](float Rig::* part) {
    return glm::mix(before_.*part, latest_.*part, fraction);
  };
  return {mix(&Rig::yaw),  mix(&Rig::slope), mix(&Rig::sink),
          mix(&Rig::boom), mix(&Rig::rush),  mix(&Rig::aerial_yaw)};
}

Camera ChaseCamera::on_pivot(const Rig& rig, const DVec3& position, float glance) const {
  const float pitch = rig.slope * std::cos(glance) - settings_.tilt;
  return {.position = position + DVec3(0.0, settings_.pivot_height - rig.sink, 0.0),
          .rotation = Quat(Vec3(pitch, rig.yaw + glance, 0.0F)),
          .field_of_view = settings_.field_of_view + settings_.rush * rig.rush};
}

float ChaseCamera::free_length(const Camera& pivot, float wanted,
                               const PhysicsWorld& physics) const {
  const Vec3 start = physics.to_local(pivot.position);
  const Vec3 way = pivot.rotation * backwards;
  std::optional<SurfaceHit> wall =
      physics.sweep_sphere(start, settings_.radius, way * wanted, fixed_things);
  // A trunk or a lamp post that flicks past is a smaller evil than a lunge at the car.
  if (wall && wall->kind == Hit::object) {
    HitFilter beyond = fixed_things;
    beyond.except = wall->body;
    wall = physics.sweep_sphere(start, settings_.radius, way * wanted, beyond);
  }
  return wall ? wall->distance : wanted;
}

Camera ChaseCamera::view(const DVec3& position, float fraction, float glance,
                         const PhysicsWorld& physics) const {
  const Rig rig = blended(fraction);
  Camera camera = on_pivot(rig, position, glance);
  // A wall behind the car is no reason to look back from close up.
  const float wanted = glm::mix(rig.boom, settings_.boom, std::min(1.0F, std::abs(glance)));
  camera.position += DVec3(camera.rotation * backwards * free_length(camera, wanted, physics));
  // It looks a little above the pivot, which leaves more of the picture for the road ahead.
  camera.rotation *= Quat(Vec3(settings_.tilt / 3.0F, 0.0F, 0.0F));
  return camera;
}

Camera ChaseCamera::aerial_view(const DVec3& position, float fraction,
                                const PhysicsWorld& physics) const {
  constexpr float headroom = 25.0F;  // Metres.
  constexpr float sky = 2000.0F;
  const Quat rotation(Vec3(-settings_.aerial_tilt, blended(fraction).aerial_yaw, 0.0F));
  DVec3 eye = position + DVec3(rotation * backwards * settings_.aerial_boom);
  const Vec3 above = physics.to_local(eye) + Vec3(0.0F, sky, 0.0F);
  if (const auto top = physics.sweep_sphere(above, headroom, {0.0F, -sky, 0.0F}, fixed_things)) {
    eye.y += sky - top->distance;
  }
  // Aiming above the vehicle keeps the horizon in the picture.
  return Camera::looking_at(eye, position + DVec3(0.0, settings_.aerial_boom / 6.0, 0.0));
}

}  // namespace sprawl
