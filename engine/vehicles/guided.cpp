// Vehicles whose poses are set from outside: their bodies follow, and they look as if they drove.
#include <algorithm>

#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "physics/vehicle_queries.hpp"
#include "scene/foreign.hpp"
#include "scene/mirrored.hpp"
#include "scene/spawner.hpp"
#include "vehicles/driving.hpp"
#include "vehicles/kinds.hpp"
#include "vehicles/signals.hpp"
#include "vehicles/wheel_poses.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr float wheels_seen = 70.0F;    ///< Metres from a player.
constexpr float longest_step = 2.5F;    ///< Metres in a tick. More is a jump, which pushes nothing.
constexpr float settling = 0.15F;       ///< The share of a change that shows in a tick.
constexpr float gentle_braking = 0.6F;  ///< Metres a second squared, which lights no lamp.

void roll_wheels(Scene& scene, Entity entity, const GuidedBody& guided, Vehicle& vehicle) {
  const ChassisLayout& layout = guided.plan->settings.chassis.layout;
  std::array<BodyPose, wheel_count> hubs;
  vehicle.wheel_angles.resize(wheel_count);
  for (std::size_t index = 0; index < wheel_count; ++index) {
    float& angle = vehicle.wheel_angles[index];
    angle = std::fmod(angle + vehicle.speed * tick_seconds / layout.radii[index], 2.0F * pi);
    hubs[index] = {layout.hubs[index], glm::angleAxis(index < 2 ? -guided.steer : 0.0F, up) *
                                           glm::angleAxis(-angle, Vec3(1.0F, 0.0F, 0.0F))};
  }
  pose_wheels(scene, entity, *guided.plan, hubs, vehicle.wheel_angles);
}

/// Works out what a driver would have done to get from `before` to `now`, and shows it. A mirror is
/// told of the lean and the engine.
void mime(Scene& scene, Entity entity, GuidedBody& guided, const BodyPose& before, Pose& now,
          bool mirrored) {
  auto& vehicle = scene.registry().get<Vehicle>(entity);
  const Vec3 velocity = glm::clamp(scene.get<Guided>(entity).velocity, -500.0F, 500.0F);
  const Vec3 forward = now.forward();
  const float speed = glm::dot(velocity, forward);
  const float turning =
      cross(from_above(before.rotation * Vec3(0.0F, 0.0F, -1.0F)), from_above(forward)) /
      tick_seconds;
  const float slowing = (std::abs(vehicle.speed) - std::abs(speed)) / tick_seconds;
  guided.braking = glm::mix(guided.braking, std::clamp(slowing, -3.0F, 3.0F), settling);
  vehicle.velocity = velocity;
  vehicle.speed = speed;
  vehicle.spin = {};
  if (std::abs(speed) > 0.3F) {
    const float wheelbase = guided.plan->settings.chassis.layout.wheelbase();
    const float steer = std::clamp(std::atan(wheelbase * turning / speed), -0.7F, 0.7F);
    guided.steer = glm::mix(guided.steer, steer, settling);
  }
  if (!mirrored && vehicle.kind == VehicleKind::motorcycle && std::abs(forward.y) < 0.9F) {
    const float most = glm::radians(part_of<Balance>(scene, entity).lean);
    const float lean = std::clamp(std::atan(speed * turning / 9.81F), -most, most);
    guided.lean = glm::mix(guided.lean, lean, settling / 2.0F);
    now.rotation = glm::angleAxis(guided.lean, forward) * glm::quatLookAt(forward, up);
    mount_entity(scene, entity, *guided.plan, {now.position, now.rotation});
  }
  if (speed != 0.0F && distance_to_players(scene, now.position) < wheels_seen) {
    roll_wheels(scene, entity, guided, vehicle);
  }
  if (speed != 0.0F && !mirrored) {
    start_engine(scene, entity);
  }
  show_pedals(scene, entity, guided.braking > gentle_braking || std::abs(speed) < 0.3F,
              speed < -0.3F);
}

}  // namespace

void lead_guided_vehicles(Scene& scene) {
  auto& physics = scene.resource<PhysicsWorld>();
  const Transforms& transforms = scene.transforms();
  const bool mirrored = scene.has_resource<Mirrored>();
  for (auto [entity, guided] : scene.registry().storage<GuidedBody>().each()) {
    const bool moved = transforms.local(entity) != guided.led;
    if ((!moved && !guided.moving) || !scene.has<Guided>(entity) || !scene.has<Vehicle>(entity)) {
      continue;
    }
    Pose now = compose(pose_within(scene, entity), guided.plan->mount);
    if (!is_sound(now) || !(glm::length(now.position) < farthest_body)) {
      continue;
    }
    const BodyPose before = physics.pose(guided.body);
    if (glm::distance(before.position, now.position) > longest_step) {
      physics.set_pose(guided.body, {now.position, glm::normalize(now.rotation)});
    } else {
      mime(scene, entity, guided, before, now, mirrored || scene.has<Foreign>(entity));
    }
    physics.lead(guided.body, {now.position, now.rotation}, tick_seconds);
    if (!moved) {
      physics.set_velocity(guided.body, {});
    }
    guided.moving = moved;
    guided.led = transforms.local(entity);
  }
}

void release_struck_vehicles(Scene& scene, Cars& cars) {
  constexpr float warning = 2.5F * tick_seconds;
  constexpr float heavy = 150.0F;  // Kilograms.
  if (scene.registry().storage<Guided>().empty()) {
    return;
  }
  const auto& physics = scene.resource<PhysicsWorld>();
  std::vector<Entity> struck;
  const auto look_ahead = [&](BodyId body) {
    for (const std::uint64_t owner : vehicles_in_the_way(physics, body, warning)) {
      struck.push_back(Entity{owner});
    }
  };
  for (const Player& player : scene.players().all()) {
    struck.push_back(player.body);
    if (const Cars::Entry* live = cars.find(scene, player.body)) {
      look_ahead(live->car.chassis().body());
    }
  }
  for (const auto& [entity, controls] : scene.registry().storage<Controls>().each()) {
    if ((controls.throttle > 0.0F || controls.brake > 0.0F) && !scene.has<Foreign>(entity)) {
      struck.push_back(entity);
    }
  }
  if (cars.awake.size() < cars.most_awake) {
    for (const auto& [id, live] : cars.awake) {
      look_ahead(live->car.chassis().body());
    }
    const auto& bodies = scene.registry().storage<Body>();
    for (const MovedBody& moved : physics.moved()) {
      if (const Entity entity{moved.owner};
          bodies.contains(entity) && bodies.get(entity).kind == BodyKind::dynamic &&
          bodies.get(entity).mass >= heavy && body_of(scene, entity) == moved.body) {
        look_ahead(moved.body);
      }
    }
  }
  std::ranges::sort(struck, {}, [&](Entity entity) { return scene.id_of(entity); });
  for (const Entity entity : struck) {
    if (scene.alive(entity) && scene.has<Vehicle>(entity) &&
        !leave_to_owner(scene, entity, {.kind = Errand::Kind::push})) {
      scene.remove<Guided>(entity);
    }
  }
}

}  // namespace sprawl
