#include "characters/seats.hpp"

#include <algorithm>

#include "characters/people.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

/// A vehicle's box, and where that is in the scene. What is no vehicle counts as a chair.
struct Outline {
  Pose pose;
  Box bounds{{-0.3F, 0.0F, -0.3F}, {0.3F, 1.0F, 0.3F}};
};

Outline outline_of(Scene& scene, Entity vehicle) {
  const Pose pose = pose_within(scene, vehicle);
  const std::optional<VehicleFacts> facts = vehicle_facts(scene, vehicle);
  return facts ? Outline{compose(pose, facts->mount), facts->bounds}
               : Outline{{pose.position, pose.rotation}};
}

struct Spot {
  Vec3 feet{};
  bool dry = false;
};

/// The ground or water near `point`, if a person can get there from `from` and stand.
std::optional<Spot> spot_at(const PhysicsWorld& physics, const Vec3& from, const Vec3& point,
                            float rise, BodyId vehicle) {
  constexpr Vec3 half_person{0.25F, 0.6F, 0.25F};  // From above a kerb.
  constexpr float drop = 3.0F;                     // Metres.
  const auto ground = physics.cast_ray(point + upwards * rise, upwards * -(rise + drop),
                                       {.water = true, .moving = false});
  if (!ground || ground->normal.y < 0.6F) {
    return std::nullopt;
  }
  const Vec3 chest = ground->position + upwards * 1.1F;
  const Vec3 start{from.x, std::max(from.y, chest.y), from.z};
  if (physics.overlap_box({chest}, half_person, {.except = vehicle}) ||
      physics.cast_ray(start, chest - start, {.moving = false})) {
    return std::nullopt;
  }
  return Spot{ground->position, ground->kind != Hit::water};
}

}  // namespace

Entity owner_of_seat(const Scene& scene, Entity seat) {
  while (!scene.has<Vehicle>(seat) && scene.transforms().parent(seat) != no_entity) {
    seat = scene.transforms().parent(seat);
  }
  return seat;
}

Entity occupant_of(const Scene& scene, Entity seat) {
  const std::vector<Entity> tree = scene.transforms().subtree(seat);
  const auto found =
      std::ranges::find_if(tree, [&](Entity node) { return seat_of(scene, node) == seat; });
  return found != tree.end() ? *found : no_entity;
}

Vec3 vehicle_velocity(const Scene& scene, Entity vehicle) {
  if (scene.has<Guided>(vehicle)) {
    return scene.get<Guided>(vehicle).velocity;
  }
  return scene.has<Vehicle>(vehicle) ? scene.get<Vehicle>(vehicle).velocity : Vec3();
}

Entity seat_of(const Scene& scene, Entity person) {
  if (!scene.alive(person) || !scene.has<Character>(person)) {
    return no_entity;
  }
  const Entity parent = scene.transforms().parent(person);
  return parent != no_entity && scene.has<Seat>(parent) ? parent : no_entity;
}

Entity vehicle_of(const Scene& scene, Entity person) {
  const Entity seat = seat_of(scene, person);
  return seat != no_entity ? owner_of_seat(scene, seat) : no_entity;
}

std::vector<Entity> seats_of(const Scene& scene, Entity vehicle) {
  if (!scene.alive(vehicle)) {
    return {};
  }
  std::vector<Entity> seats = scene.transforms().subtree(vehicle);
  std::erase_if(seats, [&](Entity node) {
    return !scene.has<Seat>(node) || owner_of_seat(scene, node) != vehicle;
  });
  std::ranges::sort(seats, {}, [&](Entity seat) {
    const std::string name = scene.has<NodeName>(seat) ? scene.get<NodeName>(seat).text : "";
    return std::tuple(!scene.get<Seat>(seat).driver, name.size(), name, scene.id_of(seat));
  });
  return seats;
}

Entity driver_of(const Scene& scene, Entity vehicle) {
  if (!scene.alive(vehicle)) {
    return no_entity;
  }
  for (const Entity node : scene.transforms().subtree(vehicle)) {
    if (vehicle_of(scene, node) == vehicle && scene.get<Seat>(seat_of(scene, node)).driver) {
      return node;
    }
  }
  return no_entity;
}

std::vector<Entity> riders_of(const Scene& scene, Entity vehicle) {
  const auto is_person = [&](Entity node) { return scene.has<Character>(node); };
  if (!scene.alive(vehicle) || !scene.transforms().has_children(vehicle) ||
      std::ranges::none_of(scene.transforms().subtree(vehicle), is_person)) {
    return {};  // Most are empty, and sorting their seats is slow.
  }
  std::vector<Entity> riders;
  for (const Entity seat : seats_of(scene, vehicle)) {
    if (const Entity rider = occupant_of(scene, seat); rider != no_entity) {
      riders.push_back(rider);
    }
  }
  return riders;
}

Entity vehicle_in_reach(Scene& scene, Entity person) {
  constexpr float quay = 2.0F;  // Metres more that one may step down, as into a boat.
  if (!scene.alive(person) || !scene.has<Character>(person)) {
    return no_entity;
  }
  const Character& character = scene.get<Character>(person);
  const Vec3 chest = pose_within(scene, person).apply(upwards * character.height * 0.7F);
  const auto& lists = scene.resource<SectorLists>();
  std::vector<Listing> near;
  lists.within_radius(chest, character.reach + quay, Kind::vehicle, near);
  std::tuple nearest{character.reach, ~StableId{0}, no_entity};
  for (const Listing listing : near) {
    const Entity vehicle = lists.thing(listing).entity;
    if (!scene.alive(vehicle) || !scene.has<Vehicle>(vehicle) ||
        (scene.has<Switch>(vehicle) && scene.get<Switch>(vehicle).state == "wrecked") ||
        glm::length(vehicle_velocity(scene, vehicle)) >
            scene.resource<CharacterSettings>().boarding_speed) {
      continue;
    }
    const Outline outline = outline_of(scene, vehicle);
    const Vec3 side =
        outline.pose.apply(outline.bounds.nearest(inverse(outline.pose).apply(chest)));
    const Vec3 over = level_part(side - chest);
    const float distance =
        std::hypot(glm::length(over), std::max(std::abs(side.y - chest.y) - quay, 0.0F));
    if (over == Vec3() ||
        !scene.resource<PhysicsWorld>().cast_ray(chest, over, {.moving = false})) {
      nearest = std::min(nearest, {distance, scene.id_of(vehicle), vehicle});
    }
  }
  return std::get<Entity>(nearest);
}

Pose place_beside(Scene& scene, Entity vehicle, Entity seat) {
  constexpr float gap = 0.5F;  // Metres from the vehicle.
  const auto& physics = scene.resource<PhysicsWorld>();
  if (const std::vector<Entity> seats = seats_of(scene, vehicle);
      seat == no_entity && !seats.empty()) {
    seat = seats.front();
  }
  const Outline outline = outline_of(scene, vehicle);
  const Vec3 sat = pose_within(scene, seat != no_entity ? seat : vehicle).position;
  const Vec3 inside = outline.bounds.nearest(inverse(outline.pose).apply(sat));
  const Quat facing = glm::angleAxis(yaw_of(outline.pose.forward()), upwards);
  Box around;  // On level axes, since it may lie on its side.
  for (int corner = 0; corner < 8; ++corner) {
    const glm::bvec3 which((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
    around.add(glm::conjugate(facing) * outline.pose.rotation *
               glm::mix(outline.bounds.min, outline.bounds.max, which));
  }
  const bool afloat = water_above(physics, outline.pose.position).has_value();
  const Vec3 middle = outline.pose.apply(outline.bounds.centre());
  std::optional<Spot> best;
  for (const float further : {gap, gap + 1.0F, gap + 2.0F}) {
    const Box out = around.grown(further);
    const bool left = inside.x < 0.1F;
    for (const Vec2 door : {Vec2(left ? out.min.x : out.max.x, inside.z),
                            Vec2(left ? out.max.x : out.min.x, inside.z), Vec2(0.0F, out.max.z),
                            Vec2(0.0F, out.min.z)}) {
      const Vec3 point = outline.pose.position + facing * at_height(door, around.min.y);
      const std::optional<Spot> spot =
          spot_at(physics, middle, point, afloat ? 3.5F : 1.2F, vehicle_body(scene, vehicle));
      if (spot && spot->dry) {
        return {spot->feet, facing};
      }
      best = best ? best : spot;
    }
  }
  return {best ? best->feet : outline.pose.position + upwards * (around.max.y + 0.05F), facing};
}

}  // namespace sprawl
