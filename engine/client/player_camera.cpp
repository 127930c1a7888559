#include "client/player_camera.hpp"

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "client/sightings.hpp"
#include "scene/scene.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

constexpr double longest_step = 10.0;          ///< Metres in a tick; more is a jump.
constexpr DVec3 over_nobody{0.0, 40.0, 90.0};  ///< Metres from a player who has never had a body.
constexpr int glide_length = 30;               ///< Ticks.
constexpr Vec3 ahead{0.0F, 0.0F, -1.0F};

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
    const DVec3 way = view_.rotation * ahead;
    prefer(Shot{.mode = CameraMode::free, .eye = view_.position, .target = view_.position + way});
  } else {
    prefer(Shot{.mode = CameraMode::aerial});
  }
}

void PlayerCamera::steer(const InputState& devices, float glance, float seconds) {
  glance_ = glance;
  if (mode() == CameraMode::free) {
    free_.fly(devices, seconds);
  } else if (is_aiming()) {
    aimed_.camera.turn(devices, seconds, view_.field_of_view);
  }
}

Entity PlayerCamera::subject_in(const Scene& scene) const {
  const Player* player = scene.players().find(player_);
  const Entity own = player != nullptr && scene.alive(player->body) ? player->body : no_entity;
  const Entity subject = chosen().subject != 0 ? scene.find(chosen().subject) : own;
  const Entity ridden = mode() == CameraMode::follow ? no_entity : vehicle_of(scene, subject);
  return ridden != no_entity && scene.has<Vehicle>(ridden) ? ridden : subject;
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
  const Player* player = scene.players().find(player_);
  const StableId character = player != nullptr ? scene.id_of(character_of(scene, *player)) : 0;
  const bool changes_seat = std::exchange(character_, character) == character && character != 0 &&
                            has_view_ && trailed_ != scene.id_of(subject) &&
                            glm::distance(trailed_position_, target.position) < longest_step;
  const bool was_aimed = std::exchange(trails_aimed_, is_aimed(scene, subject));
  if (cuts) {
    glided_from_ = view_;
    glide_ticks_ = changes_seat ? glide_length : 0;
  }
  if (trails_aimed_ && (cuts || !was_aimed)) {
    const Vec3 down{0.0F, scene.has<Character>(subject) ? -0.15F : -0.03F, 0.0F};
    const Vec3 way = changes_seat ? view_.rotation * ahead : target.facing;
    aimed_.cut_to(scene, subject, Vec3(way.x, 0.0F, way.z) + down);
  }
  if (trails_aimed_) {
    aimed_.use_sight(scene, subject, mode() == CameraMode::sight);
  }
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
  const Scene& scene = simulation.scene();
  const Entity subject = subject_in(scene);
  glide_ticks_ = std::max(glide_ticks_ - 1, 0);
  trails_aimed_ &= subject != no_entity;
  if (subject != no_entity && !catch_up(simulation, subject)) {
    chase_.tick(target_of(scene, subject, 1.0F), simulation.physics());
  }
  if (const Player* player = scene.players().find(player_); trails_aimed_) {
    aimed_.tick(scene, subject, player != nullptr && player->input.held(Button::aim));
  }
}

Vec3 PlayerCamera::aim(const Simulation& simulation) {
  const Scene& scene = simulation.scene();
  const Player* player = scene.players().find(player_);
  if (player == nullptr ||
      (!is_aimed(scene, player->body) && character_of(scene, *player) == no_entity)) {
    return {};
  }
  const Entity subject = subject_in(scene);
  if (subject != no_entity) {
    catch_up(simulation, subject);
  }
  if (!is_aiming() || subject != player->body) {  // Forward is up the picture, even from above.
    return glm::cross(Vec3(0.0F, 1.0F, 0.0F), view_.rotation * Vec3(1.0F, 0.0F, 0.0F));
  }
  const bool strolls = scene.has<Character>(subject) && mode() == CameraMode::chase &&
                       !player->input.held(Button::aim) && !player->input.held(Button::fire);
  return strolls ? aimed_.camera.direction() : aimed_.aim(scene, subject);
}

void PlayerCamera::look_along(const Simulation& simulation, const Vec3& direction) {
  if (const Entity subject = subject_in(simulation.scene()); subject != no_entity) {
    catch_up(simulation, subject);
  }
  aimed_.camera.look_along(direction);
}

Camera PlayerCamera::trailing(const Simulation& simulation, Entity subject, float fraction) const {
  const Scene& scene = simulation.scene();
  const DVec3 position = target_of(scene, subject, fraction).position;
  if (mode() == CameraMode::aerial) {
    return chase_.aerial_view(position, fraction, simulation.physics());
  }
  Camera view = trails_aimed_ ? aimed_.view(scene, subject, fraction)
                              : chase_.view(position, fraction, glance_, simulation.physics());
  if (mode() == CameraMode::sight) {
    view.field_of_view = 2.0F * std::atan(std::tan(view.field_of_view / 2.0F) / chosen().zoom);
  } else if (glide_ticks_ > 0) {
    const float old =
        glm::smoothstep(0.0F, float{glide_length}, static_cast<float>(glide_ticks_) - fraction);
    view.position = glm::mix(view.position, glided_from_.position, double{old});
    view.rotation = glm::slerp(view.rotation, glided_from_.rotation, old);
    view.field_of_view = glm::mix(view.field_of_view, glided_from_.field_of_view, old);
  }
  return view;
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
    view_ = trailing(simulation, subject, fraction);
  }
  if (field_of_view && !preferred_ && mode() != CameraMode::sight) {
    view_.field_of_view = *field_of_view;
  }
  has_view_ = true;
  return view_;
}

}  // namespace sprawl
