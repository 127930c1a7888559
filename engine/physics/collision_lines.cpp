#include "physics/collision_lines.hpp"

#include "physics/internals.hpp"
#include "physics/triggers.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {

std::vector<CollisionLine> collision_lines(const Scene& scene, const Vec3& centre, float radius) {
  std::vector<CollisionLine> lines;
  const auto add = [&](const CollisionShape& shape, const BodyPose& pose, LineKind kind) {
    const Vec3 from_shape = centre - pose.position;
    if (!shape.empty() &&
        glm::distance(shape.bounds(pose.rotation).nearest(from_shape), from_shape) <= radius) {
      for (const auto& [from, to] : shape.edges(pose)) {
        lines.push_back({from, to, kind});
      }
    }
  };
  if (!scene.has_resource<PhysicsWorld>()) {
    return lines;
  }
  const PhysicsWorld::Internals& world = scene.resource<PhysicsWorld>().internals();
  JPH::BodyIDVector all;
  world.system.GetBodies(all);
  for (const JPH::BodyID id : all) {
    if (const JPH::Body& body = world.body(id); body.GetUserData() != no_owner) {
      const LineKind moving = body.IsActive() ? LineKind::awake : LineKind::asleep;
      add(shared_shape(body.GetShape()),
          {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())},
          body.IsStatic() ? LineKind::fixed : moving);
    }
  }
  ShapeLibrary shapes;
  for (const Entity entity : scene.registry().view<Trigger>(entt::exclude<SwitchedOff>)) {
    const Pose& pose = scene.transforms().world(entity);
    add(trigger_shape(shapes, scene.get<Trigger>(entity), pose.scale),
        {pose.position, pose.rotation}, LineKind::trigger);
  }
  return lines;
}

}  // namespace sprawl
