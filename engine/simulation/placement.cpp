#include "simulation/placement.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "combat/components.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "scene/hierarchy.hpp"
#include "scene/spawner.hpp"
#include "simulation/world_systems.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

int depth_of(const Scene& scene, Entity entity) {
  int depth = 0;
  for (; entity != no_entity; entity = scene.transforms().parent(entity)) {
    ++depth;
  }
  return depth;
}

Result<> check_scales(const Scene& scene, std::span<const Entity> tree, float factor) {
  constexpr float slack = 1.0001F;
  for (const Entity entity : tree) {
    const float scale = pose_within(scene, entity).scale * factor;
    if (!(scale <= largest_scale * slack && scale * slack >= 1.0F / largest_scale)) {
      return fail("a scale must be from {} to {} in the world, not {:g}", 1.0F / largest_scale,
                  largest_scale, scale);
    }
  }
  return {};
}

/// Brings what physics holds for an entity to where the entity now is.
void take_along(Scene& scene, Entity entity, bool stop, bool rescaled) {
  if (stop && scene.has<Character>(entity)) {
    auto& character = scene.registry().get<Character>(entity);
    character.velocity = character.stride = {};
  }
  if (scene.has<Vehicle>(entity)) {
    scene.remove<Guided>(entity);
    scene.edit<Vehicle>(entity, [stop](Vehicle& vehicle) {
      vehicle.velocity = stop ? Vec3() : vehicle.velocity;
      vehicle.spin = stop ? Vec3() : vehicle.spin;
      vehicle.speed = stop ? 0.0F : vehicle.speed;
      vehicle.awake = true;
    });
    return;
  }
  if (rescaled && scene.has<Collider>(entity)) {
    scene.edit<Collider>(entity, [](Collider& /*unchanged*/) {});
  }
  if (!scene.has<Body>(entity) || scene.get<Body>(entity).kind != BodyKind::dynamic) {
    return;
  }
  auto& body = scene.registry().get<Body>(entity);  // In place, since an edit would make it anew.
  body.awake = true;
  if (stop) {
    body.velocity = body.spin = {};
  }
  if (const BodyId live = body_of(scene, entity); live != BodyId::none) {
    const Pose pose = pose_within(scene, entity);
    auto& physics = scene.resource<PhysicsWorld>();
    physics.set_pose(live, {pose.position, glm::normalize(pose.rotation)});
    physics.set_velocity(live, {body.velocity, body.spin});
  }
}

/// A driver who is carried off needs ground to land on.
Result<> bring_drivers(Scene& scene, Entity entity) {
  constexpr double stride = 20.0;  // Metres.
  for (Player& player : scene.players().all()) {
    if (player.body != entity) {
      continue;
    }
    const DVec3 focus = scene.origin() + DVec3(pose_within(scene, entity).position);
    if (glm::distance(std::exchange(player.focus, focus), focus) > stride) {
      forget_course(scene, player.id);
      return scene.has_resource<ActiveSectors>() ? settle_sectors(scene) : Result<>();
    }
  }
  return {};
}

}  // namespace

Result<> check_place(const DVec3& position) {
  if (!glm::all(glm::lessThanEqual(glm::abs(position), DVec3(farthest_place)))) {
    return fail("{:g}, {:g}, {:g} is beyond the limit of {:g} m", position.x, position.y,
                position.z, farthest_place);
  }
  return {};
}

Result<> set_local_pose(Scene& scene, Entity entity, const Pose& pose, bool jump) {
  Transforms& transforms = scene.transforms();
  if (seat_of(scene, entity) != no_entity && pose.position != transforms.local(entity).position) {
    return fail("a seated person cannot be moved: move the vehicle, or have the person leave it");
  }
  const Entity parent = transforms.parent(entity);
  const Vec3 from_origin =
      parent == no_entity ? pose.position : pose_within(scene, parent).apply(pose.position);
  SPRAWL_TRY(check_place(scene.origin() + DVec3(from_origin)));
  SPRAWL_TRY(parent == no_entity ? Result<>() : check_place(pose.position));
  const std::vector<Entity> tree = transforms.subtree(entity);
  const bool rescaled = pose.scale != transforms.local(entity).scale;
  if (rescaled) {
    SPRAWL_TRY(check_scales(scene, tree, pose.scale / transforms.local(entity).scale));
  }
  const Pose sound{pose.position, glm::normalize(pose.rotation), pose.scale};
  if (jump) {
    transforms.teleport(entity, sound);
  } else {
    transforms.set_local(entity, sound);
  }
  for (const Entity part : tree) {
    take_along(scene, part, jump, rescaled);
  }
  scene.touch(entity);
  return bring_drivers(scene, entity);
}

Result<> set_world_pose(Scene& scene, Entity entity, const DVec3& position, const Quat& rotation,
                        bool jump) {
  SPRAWL_TRY(check_place(position));
  Pose local{position - scene.origin(), rotation};
  if (const Entity parent = scene.transforms().parent(entity); parent != no_entity) {
    local = compose(inverse(pose_within(scene, parent)), local);
  }
  local.scale = scene.transforms().local(entity).scale;
  return set_local_pose(scene, entity, local, jump);
}

Result<> check_depth(const Scene& scene, Entity parent, int height) {
  if (depth_of(scene, parent) + height > deepest_tree) {
    return fail("a tree of entities may be {} deep at most", deepest_tree);
  }
  return {};
}

Result<> give_parent(Scene& scene, Entity entity, Entity parent) {
  if (parent != no_entity) {
    if (std::ranges::contains(scene.players().all(), entity, &Player::body)) {
      return fail("a player's body cannot have a parent");
    }
    int lowest = 0;
    for (const Entity part : scene.transforms().subtree(entity)) {
      lowest = std::max(lowest, depth_of(scene, part));
    }
    SPRAWL_TRY(check_depth(scene, parent, lowest - depth_of(scene, entity) + 1));
    const Vec3 offset =
        inverse(pose_within(scene, parent)).apply(pose_within(scene, entity).position);
    SPRAWL_TRY(check_place(offset));
  }
  SPRAWL_TRY(reparent(scene, entity, parent));
  if (parent != no_entity) {  // The population moves and destroys only roots.
    scene.remove<Guided>(entity);
    keep(scene, entity);
  }
  return {};
}

Vec3 velocity_of(const Scene& scene, Entity entity) {
  if (scene.has<Character>(entity) && seat_of(scene, entity) == no_entity) {
    return scene.get<Character>(entity).velocity;
  }
  if (scene.has<Projectile>(entity) && scene.transforms().parent(entity) == no_entity) {
    return scene.get<Projectile>(entity).velocity;
  }
  const Entity owner = body_owner(scene, entity);
  if (scene.has<Vehicle>(owner)) {
    return scene.get<Vehicle>(owner).velocity;
  }
  return scene.has<Body>(owner) ? scene.get<Body>(owner).velocity : Vec3();
}

Result<> set_velocity(Scene& scene, Entity entity, const Vec3& velocity) {
  if (!glm::all(glm::lessThanEqual(glm::abs(velocity), Vec3(fastest_speed)))) {
    return fail("a velocity must be within {} m/s along each axis", fastest_speed);
  }
  BodyId live = BodyId::none;
  if (scene.has<Character>(entity) && seat_of(scene, entity) == no_entity) {
    auto& character = scene.registry().get<Character>(entity);
    character.velocity = velocity;
    character.stride = {velocity.x, 0.0F, velocity.z};
    if (velocity.y > 0.0F && character.stance == Footing::standing) {
      character.stance = Footing::airborne;
    }
  } else if (scene.has<Projectile>(entity)) {
    scene.edit<Projectile>(entity, [&](Projectile& shot) { shot.velocity = velocity; });
  } else if (scene.has<Vehicle>(entity)) {
    scene.remove<Guided>(entity);
    auto& vehicle = scene.registry().get<Vehicle>(entity);
    vehicle.velocity = velocity;
    vehicle.awake = true;
    const Cars::Entry* car = scene.resource<Cars>().find(scene, entity);
    live = car != nullptr ? car->car.chassis().body() : BodyId::none;
  } else if (scene.has<Body>(entity) && scene.get<Body>(entity).kind != BodyKind::fixed) {
    auto& body = scene.registry().get<Body>(entity);
    body.velocity = velocity;
    body.awake = body.kind == BodyKind::dynamic;
    live = body.awake ? body_of(scene, entity) : BodyId::none;
  } else {
    return fail("only a vehicle, or a body that is not static, takes a velocity");
  }
  if (auto& physics = scene.resource<PhysicsWorld>(); live != BodyId::none) {
    physics.set_velocity(live, {velocity, physics.velocity(live).angular});
  }
  return {};
}

}  // namespace sprawl
