#include "population/traffic/scene_surroundings.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "physics/body_components.hpp"
#include "physics/physics_world.hpp"
#include "population/pedestrians.hpp"
#include "population/traffic/stage.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl::traffic {
namespace {

// Seconds that a driver waits.
constexpr float for_people = 8.0F;  ///< On foot or at the wheel.
constexpr float for_running_engine = 3.0F;

constexpr float lightest_object = 15.0F;  ///< Kilograms. What weighs less is pushed aside.
constexpr float largest_object = 8.0F;    ///< Metres from its middle. More is scenery, as a bridge.

/// The box as seen from above, along whichever of its sides is the longest there.
Obstacle outline(const Scene& scene, const Pose& pose, const Box& box) {
  const Mat3 axes = glm::mat3_cast(pose.rotation);
  const Vec3 half = box.size() * (pose.scale / 2.0F);
  const std::array sides{axes[0] * half.x, axes[1] * half.y, axes[2] * half.z};
  const Vec2 longest = from_above(
      std::ranges::max(sides, {}, [](const Vec3& side) { return glm::length(from_above(side)); }));
  Obstacle obstacle{scene.origin() + DVec3(pose.apply(box.centre())),
                    glm::length(longest) > 0.0F ? glm::normalize(longest) : Vec2(1.0F, 0.0F)};
  for (const Vec3& side : sides) {
    obstacle.half_size += glm::abs(
        Vec2(glm::dot(obstacle.axis, from_above(side)), cross(obstacle.axis, from_above(side))));
    obstacle.foot.y -= std::abs(side.y);
  }
  return obstacle;
}

}  // namespace

std::optional<Obstacle> SceneSurroundings::vehicle(Entity entity) const {
  const std::optional<VehicleFacts> facts = vehicle_facts(scene_, entity);
  if (!facts) {
    return std::nullopt;
  }
  Obstacle obstacle =
      outline(scene_, compose(scene_.transforms().world(entity), facts->mount), facts->bounds);
  const Registry& registry = scene_.registry();
  const auto* guided = registry.try_get<Guided>(entity);
  const auto* state = registry.try_get<VehicleState>(entity);
  obstacle.velocity =
      from_above(guided != nullptr ? guided->velocity : scene_.get<Vehicle>(entity).velocity);
  if (guided != nullptr || std::ranges::contains(scene_.players().all(), entity, &Player::body)) {
    obstacle.patience = for_people;
  } else if (state != nullptr && state->engine == VehicleState::Engine::running) {
    obstacle.patience = for_running_engine;
  }
  return obstacle;
}

Obstacle SceneSurroundings::person(const Thing& thing) const {
  const Registry& registry = scene_.registry();
  const auto* guided = registry.try_get<Guided>(thing.entity);
  const auto* character = registry.try_get<Character>(thing.entity);
  const bool dead = character != nullptr && character->dead;
  const Vec3 velocity = guided != nullptr      ? guided->velocity
                        : character != nullptr ? character->velocity
                                               : Vec3();
  return {.foot = scene_.world_position(thing.entity),
          .half_size = Vec2(dead || (character != nullptr && character->limp) ? 0.7F : 0.3F),
          .velocity = from_above(velocity),
          .patience = dead ? 0.0F : for_people};
}

std::optional<Obstacle> SceneSurroundings::object(const Thing& thing) const {
  const Registry& registry = scene_.registry();
  const auto* body = registry.try_get<Body>(thing.entity);
  const auto* collider = registry.try_get<Collider>(thing.entity);
  const bool loose = body != nullptr && body->kind == BodyKind::dynamic;
  const Vec3 half = thing.bounds.size() / 2.0F;
  if ((loose && body->mass < lightest_object) || std::max(half.x, half.z) > largest_object ||
      half.y < 0.1F || !scene_.has<BodyExtent>(thing.entity) ||
      (collider != nullptr && collider->surface == Collider::Surface::road)) {
    return std::nullopt;
  }
  // The bounds of what may turn are those of its sphere.
  Obstacle obstacle =
      collider != nullptr && collider->shape == ShapeKind::box
          ? outline(scene_, scene_.transforms().world(thing.entity),
                    {collider->centre - collider->size / 2.0F,
                     collider->centre + collider->size / 2.0F})
          : outline(scene_, {thing.bounds.centre(), no_rotation, loose ? 0.6F : 1.0F},
                    {-half, half});
  obstacle.velocity = body != nullptr ? from_above(body->velocity) : Vec2();
  return obstacle;
}

void SceneSurroundings::find_obstacles(const Motorist& car, const DVec3& centre, float radius,
                                       std::vector<Obstacle>& found) {
  const auto& lists = scene_.resource<SectorLists>();
  const auto& in_traffic = scene_.registry().storage<InTraffic>();
  lists.within_radius(Vec3(centre - scene_.origin()), radius,
                      Kind::vehicle | Kind::pedestrian | Kind::object, listings_);
  for (const Listing listing : listings_) {
    const Thing thing = lists.thing(listing);
    // A real car strays from its lane, so its driver minds the traffic by sight too.
    if (thing.entity == no_entity || thing.id == car.id ||
        (!car.guest && in_traffic.contains(thing.entity)) || !scene_.alive(thing.entity)) {
      continue;
    }
    if (const std::optional<Obstacle> obstacle = thing.kind == Kind::vehicle ? vehicle(thing.entity)
                                                 : thing.kind == Kind::pedestrian ? person(thing)
                                                                                  : object(thing)) {
      found.push_back(*obstacle);
    }
  }
}

std::optional<float> SceneSurroundings::footing(const Model& model, const Spot& spot) {
  constexpr float kerb = 0.35F;  // Metres that the ground may lie above or below the lane.
  const auto& physics = scene_.resource<PhysicsWorld>();
  const Vec3 foot = physics.to_local(spot.position);
  const Vec3 up(0.0F, 1.0F, 0.0F);
  const auto ground = physics.cast_ray(foot + up * kerb, up * (-2.0F * kerb), {.moving = false});
  const Vec3 half(model.half_width + 0.1F, model.height / 2.0F, model.half_length);
  const BodyPose box{foot + up * (kerb + half.y), glm::quatLookAt(spot.direction, up)};
  if (!ground || physics.overlap_box(box, half, {.moving = false})) {
    return std::nullopt;
  }
  return ground->position.y - foot.y;
}

bool SceneSurroundings::in_use(LaneId crossing) {
  return crossing_in_use(scene_, crossing);
}

}  // namespace sprawl::traffic
