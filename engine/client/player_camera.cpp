#include "client/player_camera.hpp"

#include "client/sightings.hpp"
#include "scene/scene.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

constexpr double longest_step = 10.0;          ///< Metres in a tick; more is a jump.
constexpr DVec3 over_nobody{0.0, 40.0, 90.0};  ///< Metres from a player who has never had a body.

ChaseTarget target_of(const Scene& scene, Entity entity, float fraction) {
  const Pose pose = chassis_pose(scene, entity, fraction);
  return {scene.origin() + DVec3(pose.position), pose.forward(),
          scene.has<Vehicle>(entity) ? scene.get<Vehicle>(entity).velocity : Vec3()};
}

/// Unlike `Camera::looking_at`, it can look straight down.
Camera looking(const DVec3& eye, const DVec3& target) {
  return FreeCamera(eye, target - eye).view();
}

}  // namespace

void PlayerCamera::prefer(const std::optional<Shot>& preferred) {
  preferred_ = preferred;
  if (mode() == CameraMode::free) {
    free_ = FreeCamera(chosen().eye, chosen().target - chosen().eye);
  }
}

void PlayerCamera::step_preference() {
  if (mode() == CameraMode::free) {
    prefer(std::nullopt);
  } else if (mode() == CameraMode::aerial) {
    const DVec3 ahead = view_.rotation * Vec3(0.0F, 0.0F, -1.0F);
    prefer(Shot{.mode = CameraMode::free, .eye = view_.position, .target = view_.position + ahead});
  } else {
    prefer(Shot{.mode = CameraMode::aerial});
  }
}

void PlayerCamera::steer(const InputState& devices, float glance, float seconds) {
  glance_ = glance;
  if (mode() == CameraMode::free) {
    free_.fly(devices, seconds);
  }
}

Entity PlayerCamera::subject_in(const Scene& scene) const {
  if (chosen().subject != 0) {
    return scene.find(chosen().subject);
  }
  const Player* player = scene.players().find(player_);
  return player != nullptr && scene.alive(player->body) ? player->body : no_entity;
}

StableId PlayerCamera::carrier(const Scene& scene) const {
  const Entity subject = subject_in(scene);
  const bool stands = mode() == CameraMode::fixed || mode() == CameraMode::free;
  return stands || subject == no_entity ? 0 : scene.id_of(subject);
}

bool PlayerCamera::catch_up(const Simulation& simulation, Entity subject) {
  const Scene& scene = simulation.scene();
  const VehiclePlan* plan = plan_of(scene, subject);
  chase_.adjust(plan != nullptr
                    ? ChaseSettings::for_vehicle(plan->settings.chassis.layout.bounds.size())
                    : ChaseSettings());
  const ChaseTarget target = target_of(scene, subject, 1.0F);
  const int resets = scene.has<Vehicle>(subject) ? scene.get<Vehicle>(subject).resets : 0;
  const bool cuts = trailed_ != scene.id_of(subject) || resets_seen_ != resets ||
                    glm::distance(trailed_position_, target.position) > longest_step;
  trailed_ = scene.id_of(subject);
  trailed_position_ = target.position;
  resets_seen_ = resets;
  if (cuts) {
    chase_.cut_to(target);
    chase_.tick(target, simulation.physics());
  }
  return cuts;
}

void PlayerCamera::tick(const Simulation& simulation) {
  const Entity subject = subject_in(simulation.scene());
  if (subject != no_entity && !catch_up(simulation, subject)) {
    chase_.tick(target_of(simulation.scene(), subject, 1.0F), simulation.physics());
  }
}

const Camera& PlayerCamera::place(const Simulation& simulation, float fraction) {
  const Scene& scene = simulation.scene();
  const Entity subject = subject_in(scene);
  if (mode() == CameraMode::free) {
    view_ = free_.view();
  } else if (mode() == CameraMode::fixed) {
    view_ = looking(chosen().eye, chosen().target);
  } else if (subject == no_entity) {
    if (const Player* player = scene.players().find(player_); player != nullptr && !has_view_) {
      view_ = looking(player->focus + over_nobody, player->focus);
    }
    return view_;
  } else if (mode() == CameraMode::follow) {
    const Pose pose = scene.transforms().between_ticks(subject, fraction);
    const DVec3 position = scene.origin() + DVec3(pose.position);
    view_ = looking(position + DVec3(pose.rotation * Vec3(chosen().eye)), position);
  } else {
    catch_up(simulation, subject);
    const DVec3 position = target_of(scene, subject, fraction).position;
    view_ = mode() == CameraMode::aerial
                ? chase_.aerial_view(position, fraction, simulation.physics())
                : chase_.view(position, fraction, glance_, simulation.physics());
  }
  if (field_of_view && !preferred_) {
    view_.field_of_view = *field_of_view;
  }
  has_view_ = true;
  return view_;
}

}  // namespace sprawl
