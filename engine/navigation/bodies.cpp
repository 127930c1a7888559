#include "navigation/bodies.hpp"

#include "characters/character.hpp"
#include "physics/body_trees.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl::navigation {
namespace {

Traveller walker(const Character& person, bool hurries) {
  return {
      .build = {.half_width = person.radius,
                .half_length = person.radius,
                .height = person.height - 0.05F,
                .step = 0.9F * person.step_height,
                .grade = 0.8F * std::tan(glm::radians(std::min(person.steepest, 60.0F)))},
      .velocity = person.velocity,
      .usual_speed = hurries ? (person.run_speed + person.sprint_speed) / 2.0F : person.walk_speed,
      .braking = person.acceleration / 3.0F};
}

Traveller driver(const Scene& scene, Entity entity, const VehicleFacts& facts, bool hurries) {
  const Vec3 size = facts.bounds.size();
  const float lock = std::max(steer_limit(scene, entity, 0.0F), 0.05F);
  const float haste = hurries ? 1.7F : 1.0F;
  Traveller me{.build = {.gait = Build::Gait::wheels,
                         .half_width = size.x / 2.0F,
                         .half_length = size.z / 2.0F,
                         .height = facts.bounds.max.y,
                         .step = 0.22F,
                         .grade = 0.42F,
                         .turning_radius = facts.wheelbase / std::tan(lock),
                         .shoves = facts.mass / 40.0F},
               .velocity = scene.get<Vehicle>(entity).velocity,
               .usual_speed = hurries ? 15.0F : 10.0F,
               .cornering = 3.2F * haste,
               .braking = 3.2F * haste,
               .wheelbase = facts.wheelbase};
  if (facts.kind == VehicleKind::tank) {
    me.build.gait = Build::Gait::tracks;
    me.build.step = 0.45F;
    me.build.grade = 0.52F;
    me.build.turning_radius = 0.0F;
    me.build.shoves = 200.0F;  // It could push a car aside, but would drag it along.
  } else if (facts.kind == VehicleKind::boat) {
    me.build.gait = Build::Gait::hull;
    me.build.step = 0.0F;
    me.braking = 1.5F;
  } else if (facts.kind == VehicleKind::bus) {
    me.build.grade = 0.3F;
    me.cornering = me.braking = 1.9F * haste;
  }
  return me;
}

void steer_player(Player& player, const Character* person, const Motion& motion) {
  PlayerInput input = PlayerInput::from_axes(motion.pedal, -motion.pedal, motion.steer);
  if (person != nullptr) {  // Its controls are as seen along the aim, and full ones make it run.
    const Vec2 ahead = heading_of(player.input.aim());
    const Vec2 share = from_above(motion.velocity) / std::max(person->run_speed, 0.1F);
    const Vec2 stick = share / std::max(1.0F, glm::length(share));
    input = PlayerInput::from_axes(glm::dot(stick, ahead), -glm::dot(stick, ahead),
                                   glm::dot(stick, right_of(ahead)));
    player.input.hold(Button::sprint, glm::length(share) > 1.1F);
  } else {
    player.input.hold(Button::handbrake, motion.handbrake);
  }
  player.input.throttle_steps = input.throttle_steps;
  player.input.brake_steps = input.brake_steps;
  player.input.steer_steps = input.steer_steps;
}

}  // namespace

Entity carrier_of(const Scene& scene, Entity entity) {
  Entity person = no_entity;
  Entity root = entity;
  for (Entity above = entity; above != no_entity; above = scene.transforms().parent(above)) {
    if (scene.has<Vehicle>(above)) {
      return above;
    }
    person = scene.has<Character>(above) ? above : person;
    root = above;
  }
  return person != no_entity ? person : root;
}

std::optional<Traveller> traveller_of(Scene& scene, Entity entity, bool hurries) {
  Pose pose = pose_within(scene, entity);
  std::optional<Traveller> me;
  if (scene.has<Character>(entity)) {
    me = walker(scene.get<Character>(entity), hurries);
  } else if (const std::optional<VehicleFacts> facts = vehicle_facts(scene, entity)) {
    me = driver(scene, entity, *facts, hurries);
    pose = compose(pose, facts->mount);
  } else {
    return std::nullopt;
  }
  me->position = scene.origin() + DVec3(pose.position);
  me->rotation = pose.rotation;
  if (scene.has<Guided>(entity)) {
    me->velocity = scene.get<Guided>(entity).velocity;
  }
  me->steer_limit = me->build.walks() ? 0.0F : steer_limit(scene, entity, me->speed());
  return me;
}

bool is_out_of_action(const Scene& scene, Entity entity) {
  if (scene.has<Character>(entity)) {
    const auto& person = scene.get<Character>(entity);
    return person.dead || carrier_of(scene, entity) != entity;
  }
  return scene.has<VehicleState>(entity) &&
         scene.get<VehicleState>(entity).engine == VehicleState::Engine::dead;
}

Hindrance hindrance_of(const Scene& scene, const Blocker& blocker, float shoves) {
  const Entity entity{blocker.owner};
  if (blocker.owner == no_owner || !scene.alive(entity)) {
    return Hindrance::map;
  }
  if (scene.has<Character>(entity)) {
    return scene.get<Character>(entity).dead ? Hindrance::none : Hindrance::person;
  }
  if (blocker.kind == BodyKind::dynamic && blocker.mass < shoves) {
    return Hindrance::none;
  }
  const bool running = scene.has<VehicleState>(entity) &&
                       scene.get<VehicleState>(entity).engine == VehicleState::Engine::running;
  return running && scene.has<Guided>(entity) ? Hindrance::traffic : Hindrance::thing;
}

void apply(Scene& scene, Entity entity, Player* player, const Motion& motion) {
  Character* person = scene.registry().try_get<Character>(entity);
  if (player != nullptr) {
    steer_player(*player, person, motion);
  } else if (person != nullptr) {
    person->wanted_velocity = motion.velocity;
  } else if (scene.has<Vehicle>(entity)) {
    auto& controls = scene.registry().get_or_emplace<Controls>(entity);
    controls.throttle = std::max(motion.pedal, 0.0F);
    controls.brake = std::max(-motion.pedal, 0.0F);
    controls.steer = motion.steer;
    controls.handbrake = motion.handbrake;
  }
}

}  // namespace sprawl::navigation
