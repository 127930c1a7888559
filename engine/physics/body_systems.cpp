#include "physics/body_systems.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

void make_bodies(const Matches<RigidBox>& matches, Scene& scene, PhysicsWorld& physics) {
  for (const auto& [entity, box] : matches.left) {
    if (box.body != BodyId::none) {
      physics.remove_body(box.body);
    }
  }
  if (matches.entered.empty()) {
    return;
  }
  std::vector<Entity> entered = matches.entered;
  std::ranges::sort(entered, {}, [&](Entity entity) { return scene.id_of(entity); });
  std::vector<BoxBody> boxes;
  boxes.reserve(entered.size());
  for (const Entity entity : entered) {
    const RigidBox& box = scene.get<RigidBox>(entity);
    const Pose& pose = scene.transforms().local(entity);
    boxes.push_back({.pose = {pose.position, pose.rotation},
                     .half_size = box.half_size * pose.scale,
                     .velocity = box.first_velocity,
                     .mass = box.mass,
                     .friction = box.friction,
                     .may_sleep = box.may_sleep,
                     .owner = std::to_underlying(entity)});
  }
  const Result<std::vector<BodyId>> bodies = physics.add_boxes(boxes);
  if (!bodies) {
    log_warning("{}, so they get none", bodies.error().message);
    return;
  }
  for (std::size_t index = 0; index < entered.size(); ++index) {
    scene.edit<RigidBox>(entered[index], [&](RigidBox& box) { box.body = (*bodies)[index]; });
  }
}

void step_bodies(Scene& scene, PhysicsWorld& physics, Jobs& jobs) {
  const std::uint64_t overflows = physics.overflows();
  physics.step(tick_seconds, jobs);
  if (overflows == 0 && physics.overflows() > 0) {
    log_warning("more bodies touch than the physics settings allow; some will pass through others");
  }
  Transforms& transforms = scene.transforms();
  for (const MovedBody& body : physics.moved()) {
    // A body outlives by one step an entity that was destroyed at the end of the control phase.
    if (const Entity entity{body.owner}; scene.alive(entity)) {
      transforms.set_local(
          entity, {body.pose.position, body.pose.rotation, transforms.local(entity).scale});
    }
  }
}

}  // namespace

PhysicsWorld& add_physics(Scene& scene, const PhysicsSettings& settings, Sector origin) {
  scene.register_component(
      SchemaOf<RigidBox>("rigid_box")
          .field("half_size", &RigidBox::half_size, {.unit = "m", .min = 0.001})
          .field("first_velocity", &RigidBox::first_velocity, {.unit = "m/s"})
          .field("mass", &RigidBox::mass, {.unit = "kg", .min = 0})
          .field("friction", &RigidBox::friction, {.min = 0})
          .field("may_sleep", &RigidBox::may_sleep));
  auto& physics = scene.add_resource<PhysicsWorld>(settings, origin);
  add_system(scene, {.name = "make bodies", .phase = Phase::control}, make_bodies);
  add_system(scene, {.name = "physics", .phase = Phase::physics}, step_bodies);
  return physics;
}

}  // namespace sprawl
