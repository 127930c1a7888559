#include "physics/body_systems.hpp"

#include "core/log.hpp"
#include "physics/body_book.hpp"
#include "physics/body_trees.hpp"
#include "physics/triggers.hpp"
#include "scene/foreign.hpp"
#include "scene/mirrored.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

/// Has each kinematic body reach its entity's pose in the coming step.
void lead_kinematic_bodies(Scene& scene, PhysicsWorld& physics, const BodyBook& book) {
  for (const auto& [id, entity] : book.kinematic()) {
    if (!scene.alive(entity) || !scene.has<Body>(entity)) {
      continue;
    }
    const Body& body = scene.get<Body>(entity);
    const Pose now = pose_within(scene, entity);
    BodyPose goal{now.position, now.rotation};
    if ((body.velocity != Vec3() || body.spin != Vec3()) && !scene.has_resource<Mirrored>() &&
        !scene.has<Foreign>(entity) && glm::length(now.position) < farthest_body) {
      goal.position += body.velocity * tick_seconds;
      if (const float rate = glm::length(body.spin); rate > 1e-6F) {
        goal.rotation =
            glm::normalize(glm::angleAxis(rate * tick_seconds, body.spin / rate) * goal.rotation);
      }
      move_entity(scene, entity, goal);
    }
    physics.lead(book.body_of(entity), goal, tick_seconds);
  }
}

void follow_dynamic_bodies(Scene& scene, const PhysicsWorld& physics) {
  // Written in place, since an edit would make the body anew.
  auto& bodies = scene.registry().storage<Body>();
  std::vector<std::pair<int, const MovedBody*>> nested;
  for (const MovedBody& moved : physics.moved()) {
    // A body outlives by one step an entity that was destroyed at the end of the control phase.
    const Entity entity{moved.owner};
    if (!bodies.contains(entity) || bodies.get(entity).kind != BodyKind::dynamic ||
        scene.has<OwnBody>(entity)) {
      continue;
    }
    Body& body = bodies.get(entity);
    if (!std::isfinite(
            glm::length(moved.velocity.linear + moved.velocity.angular + moved.pose.position))) {
      // The solver has failed, so it is made anew where it last was.
      bodies.patch(entity, [](Body& lost) { lost.velocity = lost.spin = {}; });
      continue;
    }
    body.velocity = moved.velocity.linear;
    body.spin = moved.velocity.angular;
    body.awake = moved.awake;
    int depth = 0;
    for (Entity above = entity; (above = scene.transforms().parent(above)) != no_entity;) {
      ++depth;
    }
    if (depth == 0) {
      move_entity(scene, entity, moved.pose);
    } else {
      nested.emplace_back(depth, &moved);
    }
  }
  std::ranges::sort(nested);  // A local pose needs its parent's new one.
  for (const auto& [depth, moved] : nested) {
    move_entity(scene, Entity{moved->owner}, moved->pose);
  }
}

void step_bodies(Scene& scene, PhysicsWorld& physics, const BodyBook& book,
                 Events<Contact>& contacts, Jobs& jobs) {
  lead_kinematic_bodies(scene, physics, book);
  const std::uint64_t overflows = physics.overflows();
  physics.step(tick_seconds, jobs);
  if (overflows == 0 && physics.overflows() > 0) {
    log_warning("more bodies touch than the physics settings allow; some will pass through others");
  }
  follow_dynamic_bodies(scene, physics);
  for (const Impact& impact : physics.impacts()) {
    contacts.push({Entity{impact.owners[0]}, Entity{impact.owners[1]}, impact.surface,
                   impact.position, impact.normal, impact.speed});
  }
}

}  // namespace

PhysicsWorld& add_physics(Scene& scene, const PhysicsSettings& settings, Sector origin,
                          std::shared_ptr<const ArtSource> art) {
  static_assert(no_owner == std::to_underlying(no_entity));
  add_body_components(scene);
  scene.add_resource<ShapeLibrary>(std::move(art));
  auto& physics = scene.add_resource<PhysicsWorld>(settings, origin);
  scene.add_resource<BodyBook>(scene);
  add_system(scene, {.name = "make bodies", .phase = Phase::control},
             [](Scene& whole, PhysicsWorld& world, BodyBook& book) { book.update(whole, world); });
  add_system(scene, {.name = "physics", .phase = Phase::physics}, step_bodies);
  add_triggers(scene);
  return physics;
}

BodyId body_of(const Scene& scene, Entity entity) {
  return scene.resource<BodyBook>().body_of(entity);
}

}  // namespace sprawl
