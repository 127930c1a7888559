#include "physics/body_trees.hpp"

#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"

namespace sprawl {

Pose pose_within(const Scene& scene, Entity entity, Entity ancestor) {
  if (entity == ancestor) {
    return {};
  }
  const Transforms& transforms = scene.transforms();
  Pose pose = transforms.local(entity);
  for (Entity above = transforms.parent(entity); above != ancestor && above != no_entity;
       above = transforms.parent(above)) {
    pose = compose(transforms.local(above), pose);
  }
  return pose;
}

void move_entity(Scene& scene, Entity entity, const BodyPose& pose) {
  Transforms& transforms = scene.transforms();
  Pose local{pose.position, pose.rotation};
  if (const Entity parent = transforms.parent(entity); parent != no_entity) {
    local = compose(inverse(pose_within(scene, parent)), local);
  }
  local.scale = transforms.local(entity).scale;
  if (is_sound(local)) {  // The scales above it may multiply to nothing.
    transforms.set_local(entity, local);
  }
}

Entity body_owner(const Scene& scene, Entity entity) {
  for (Entity above = entity; above != no_entity; above = scene.transforms().parent(above)) {
    if (scene.has<Body>(above) || scene.has<OwnBody>(above)) {
      return above;
    }
  }
  return entity;
}

std::vector<Entity> colliders_of(const Scene& scene, Entity owner) {
  const bool gathers = scene.has<Body>(owner) || scene.has<OwnBody>(owner);
  std::vector<Entity> found = gathers ? scene.transforms().subtree(owner) : std::vector{owner};
  std::erase_if(found, [&](Entity entity) {
    return !scene.has<Collider>(entity) || scene.has<SwitchedOff>(entity) ||
           body_owner(scene, entity) != owner;
  });
  // A tree that was restored has its siblings in another order, which must not change the shape.
  std::ranges::sort(found, {},
                    [&](Entity entity) { return std::pair(entity != owner, scene.id_of(entity)); });
  return found;
}

Result<CollisionShape> shape_of_colliders(Scene& scene, Entity owner,
                                          std::span<const Entity> colliders, const Pose& to_body,
                                          bool convex) {
  std::vector<ShapePart> parts;
  for (const Entity entity : colliders) {
    const Collider& collider = scene.get<Collider>(entity);
    const Pose pose = compose(to_body, pose_within(scene, entity, owner));
    parts.push_back({convex ? std::min(collider.shape, ShapeKind::hull) : collider.shape,
                     collider.size,
                     collider.mesh,
                     pose.scale,
                     {pose.apply(collider.centre), pose.rotation}});
  }
  return scene.resource<ShapeLibrary>().shape_of(parts);
}

std::string describe_entity(const Scene& scene, Entity entity) {
  const DVec3 place = scene.origin() + DVec3(pose_within(scene, entity).position);
  return fmt::format("{} at {:.0f},{:.0f}",
                     scene.has<NodeName>(entity)
                         ? fmt::format("'{}'", scene.get<NodeName>(entity).text)
                         : "with no name",
                     place.x, place.z);
}

}  // namespace sprawl
