// Turns each turret and its barrel towards an aim, at their own rates and within their limits.
#include <algorithm>

#include "physics/body_trees.hpp"
#include "scene/prefabs.hpp"
#include "vehicles/driving.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

/// What a turret's nodes show. Nothing is saved of it.
struct TurretNodes {
  struct Node {
    Entity entity = no_entity;
    Quat rest = no_rotation;
  };
  Node turret;
  Node barrel;
  std::optional<Vec2> shown;  ///< The yaw and the pitch.
};

Quat chassis_axes(const Scene& scene, Entity owner) {
  const VehiclePlan* plan = scene.resource<Cars>().plan_of(scene, owner);
  return plan != nullptr ? plan->mount.rotation : no_rotation;
}

/// In the chassis's space.
std::optional<Vec3> aim_of(Scene& scene, Entity owner) {
  if (part_of<VehicleState>(scene, owner).engine == VehicleState::Engine::dead) {
    return std::nullopt;
  }
  Vec3 aim = part_of<Controls>(scene, owner).aim;
  for (const Player& player : scene.players().all()) {
    if (player.body == owner && scene.resource<Autopilots>().contains(player.id)) {
      return Vec3(0.0F, 0.0F, -1.0F);
    }
    aim = player.body == owner ? player.input.aim() : aim;
  }
  if (!(glm::length(aim) > 1e-6F)) {
    return std::nullopt;
  }
  return glm::conjugate(pose_within(scene, owner).rotation * chassis_axes(scene, owner)) * aim;
}

void follow(Turret& turret, const Vec3& aim) {
  constexpr float near_enough = 0.25F;  // Degrees.
  const float yaw = glm::degrees(std::atan2(-aim.x, -aim.z));
  const float pitch = glm::degrees(std::atan2(aim.y, glm::length(from_above(aim))));
  // One with limits goes the long way round, if the short one is barred.
  const float way = turret.left + turret.right >= 360.0F
                        ? std::remainder(yaw - turret.yaw, 360.0F)
                        : std::clamp(yaw, -turret.right, turret.left) - turret.yaw;
  const float traverse = turret.traverse_rate * tick_seconds;
  const float elevate = turret.elevation_rate * tick_seconds;
  turret.yaw = std::remainder(turret.yaw + std::clamp(way, -traverse, traverse), 360.0F);
  turret.pitch +=
      std::clamp(std::clamp(pitch, -turret.down, turret.up) - turret.pitch, -elevate, elevate);
  turret.on_target =
      std::hypot(std::remainder(yaw - turret.yaw, 360.0F), pitch - turret.pitch) < near_enough;
}

/// A node that comes from a save has turned already, so its prefab knows better how it rests.
void find(Scene& scene, Entity owner, const std::string& name, TurretNodes::Node& node) {
  const Entity found = find_node(scene, owner, name);
  if (std::exchange(node.entity, found == owner ? no_entity : found) == node.entity ||
      node.entity == no_entity) {
    return;
  }
  node.rest = scene.transforms().local(found).rotation;
  if (const TreeRecord* original = scene.resource<Cars>().originals(owner)) {
    const auto made = std::ranges::find(*original, scene.id_of(found), &EntityRecord::id);
    node.rest = made != original->end() ? made->pose.rotation : node.rest;
  }
}

/// `turn` is on the owner's axes, from the node's rest.
void turn(Scene& scene, const TurretNodes::Node& node, const Quat& parent, const Quat& turn) {
  scene.transforms().set_rotation(
      node.entity, glm::normalize(glm::conjugate(parent) * turn * parent * node.rest));
}

void show(Scene& scene, Entity owner, const Turret& turret) {
  auto& nodes = scene.registry().get_or_emplace<TurretNodes>(owner);
  const Vec2 angles{turret.yaw, turret.pitch};
  if (std::exchange(nodes.shown, angles) == angles) {
    return;
  }
  find(scene, owner, turret.node, nodes.turret);
  find(scene, owner, turret.barrel, nodes.barrel);
  const auto parent_of = [&](const TurretNodes::Node& node) {
    return pose_within(scene, scene.transforms().parent(node.entity), owner).rotation;
  };
  const Quat axes = chassis_axes(scene, owner);
  const Quat yaw = glm::angleAxis(glm::radians(turret.yaw), axes * Vec3(0.0F, 1.0F, 0.0F));
  const Quat pitch =
      glm::angleAxis(glm::radians(turret.pitch), yaw * axes * Vec3(1.0F, 0.0F, 0.0F));
  if (nodes.turret.entity != no_entity) {
    turn(scene, nodes.turret, parent_of(nodes.turret), yaw);
  }
  if (nodes.barrel.entity != no_entity) {  // With no turret above it, it traverses by itself.
    turn(scene, nodes.barrel, parent_of(nodes.barrel),
         nodes.turret.entity != no_entity ? pitch : pitch * yaw);
  }
}

}  // namespace

void turn_turrets(Scene& scene) {
  for (auto [owner, turret] : scene.registry().storage<Turret>().each()) {
    if (const std::optional<Vec3> aim = aim_of(scene, owner)) {
      follow(turret, *aim);
    } else {
      turret.on_target = false;
    }
    show(scene, owner, turret);
  }
}

}  // namespace sprawl
