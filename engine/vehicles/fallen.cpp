// Finds what has fallen through the ground, by its speed, and puts it back on top.
#include "physics/body_components.hpp"
#include "physics/body_trees.hpp"
#include "vehicles/driving.hpp"
#include "world/road_graph.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr float sky = 10'000.0F;         ///< Metres above the sea.
constexpr float plunging_speed = 15.0F;  ///< Metres a second.

/// The highest surface over a place, or beside it if that is under a hole.
std::optional<Vec3> surface_over(const PhysicsWorld& physics, const Vec3& place) {
  for (const float apart : {0.0F, 4.0F, 16.0F, 64.0F}) {
    for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
      if (const auto hit =
              physics.cast_ray(at_height(from_above(place) + way * apart, sky),
                               up * (place.y - sky), {.water = true, .moving = false})) {
        return hit->position;
      }
    }
  }
  return std::nullopt;
}

void put_back_vehicle(Scene& scene, const Cars::Entry& live, const Vec3& surface) {
  const auto& physics = scene.resource<PhysicsWorld>();
  Stance stance{physics.to_world(surface), at_height(from_above(live.car.stance().facing), 0.0F)};
  if (const auto lane = scene.resource<RoadGraph>().nearest(from_above(stance.position),
                                                            scene.resource<Cars>().reset_reach);
      lane && live.plan.settings.chassis.layout.build != Build::boat &&
      physics.has_sector(Sector::containing(from_above(lane->position)))) {
    stance = {lane->position, lane->direction};
  }
  mount_entity(scene, live.entity, live.plan,
               {physics.to_local(stance.position) + up * 0.3F, stance.rotation()});
  scene.edit<Vehicle>(live.entity, [](Vehicle& vehicle) {
    vehicle.velocity = vehicle.spin = {};
    vehicle.resets = (vehicle.resets + 1) % Vehicle::most_resets;
  });
}

void put_back_body(Scene& scene, Entity entity, const MovedBody& fallen, const Vec3& surface) {
  const BodyExtent extent = part_of<BodyExtent>(scene, entity);
  const float clearance = extent.half_size.y + glm::length(extent.centre);
  move_entity(scene, entity, {surface + up * clearance, fallen.pose.rotation});
  scene.edit<Body>(entity, [](Body& body) { body.velocity = body.spin = {}; });
}

}  // namespace

void catch_fallen(Scene& scene) {
  const auto& physics = scene.resource<PhysicsWorld>();
  for (const MovedBody& moved : physics.moved()) {
    const Entity entity{moved.owner};
    if (!(moved.velocity.linear.y < -plunging_speed) || !scene.alive(entity) ||
        physics.cast_ray(moved.pose.position + up * 2.0F, up * -2.0F * sky, {.moving = false})) {
      continue;
    }
    const Cars::Entry* live = scene.resource<Cars>().find(scene, entity);
    const bool is_body = scene.has<Body>(entity) && !scene.has<OwnBody>(entity) &&
                         scene.get<Body>(entity).kind == BodyKind::dynamic;
    const std::optional<Vec3> surface = surface_over(physics, moved.pose.position);
    if (!surface || (live == nullptr && !is_body)) {
      continue;
    }
    if (live != nullptr) {
      put_back_vehicle(scene, *live, *surface);
    } else {
      put_back_body(scene, entity, moved, *surface);
    }
    scene.transforms().teleport(entity, Pose(scene.transforms().local(entity)));
  }
}

}  // namespace sprawl
