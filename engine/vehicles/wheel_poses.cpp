#include "vehicles/wheel_poses.hpp"

#include "physics/body_trees.hpp"
#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// The node turns about its hub, wherever its own origin and its parent are.
void pose_wheel(Scene& scene, Entity vehicle, const VehiclePlan& plan,
                const VehiclePlan::Wheel& wheel, const Vec3& hub_at_rest, const BodyPose& hub) {
  if (!scene.alive(wheel.node) || !lies_under(scene, wheel.node, vehicle)) {
    return;
  }
  Transforms& transforms = scene.transforms();
  Pose from_hub = wheel.in_chassis;
  from_hub.position -= hub_at_rest;
  const Pose in_root = compose(plan.mount, compose({hub.position, hub.rotation}, from_hub));
  Pose local =
      compose(inverse(pose_within(scene, transforms.parent(wheel.node), vehicle)), in_root);
  local.scale = wheel.local.scale;
  if (is_sound(local)) {
    transforms.set_local(wheel.node, local);
  }
}

}  // namespace

void pose_wheels(Scene& scene, Entity vehicle, const VehiclePlan& plan,
                 const std::array<BodyPose, wheel_count>& hubs, std::span<const float> angles) {
  for (std::size_t index = 0; index < wheel_count; ++index) {
    pose_wheel(scene, vehicle, plan, plan.wheels[index], plan.settings.chassis.layout.hubs[index],
               hubs[index]);
  }
  for (const VehiclePlan::Wheel& roller : plan.rollers) {
    const Vec3& hub = roller.in_chassis.position;
    const float angle = angles[hub.x < 0.0F ? 0 : 1];
    pose_wheel(scene, vehicle, plan, roller, hub,
               {hub, glm::angleAxis(-angle, Vec3(1.0F, 0.0F, 0.0F))});
  }
}

}  // namespace sprawl
