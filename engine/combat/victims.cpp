#include "combat/victims.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "combat/components.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "physics/nearby_bodies.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

constexpr float least_felling = 1.5F;  ///< Metres a second.
constexpr float least_freeing = 1.0F;  ///< The same, for a `Guided` vehicle.
constexpr float fastest_push = 25.0F;
constexpr float leverage = 0.25F;  ///< The share of the way from the centre at which a blow lands.

Victim victim_in(Entity entity, const Pose& pose, const Box& box, const Vec3& point) {
  const Vec3 centre = pose.apply(box.centre());
  return {entity, BodyId::none, centre, pose.apply(box.nearest(inverse(pose).apply(point))),
          centre.y + box.size().y * pose.scale / 2.0F};
}

Victim person_at(const Scene& scene, Entity person, const Vec3& point) {
  const auto& build = scene.get<Character>(person);
  const Box box{{-build.radius, 0.0F, -build.radius}, {build.radius, build.height, build.radius}};
  return victim_in(person, pose_within(scene, person), box, point);
}

/// Of what is in the sector lists, that which has no body to be found by.
std::optional<Victim> without_body(Scene& scene, const Thing& thing, const Vec3& point) {
  const Entity entity = thing.entity;
  if (entity == no_entity || !scene.alive(entity)) {
    return std::nullopt;
  }
  if (scene.has<Character>(entity)) {
    return person_at(scene, entity, point);
  }
  if (scene.has<Vehicle>(entity)) {
    const auto facts =
        vehicle_body(scene, entity) == BodyId::none ? vehicle_facts(scene, entity) : std::nullopt;
    return facts.transform([&](const VehicleFacts& known) {
      return victim_in(entity, compose(pose_within(scene, entity), known.mount), known.bounds,
                       point);
    });
  }
  return body_of(scene, entity) == BodyId::none
             ? std::optional(victim_in(entity, {}, thing.bounds, point))
             : std::nullopt;
}

void add_open_riders(const Scene& scene, Entity vehicle, const Vec3& point,
                     std::vector<Victim>& victims) {
  for (const Entity rider : riders_of(scene, vehicle)) {
    if (scene.get<Seat>(seat_of(scene, rider)).open) {
      victims.push_back(person_at(scene, rider, point));
    }
  }
}

/// Of a solid box about as large as the vehicle, in square metres.
float gyration_of(const VehicleFacts& facts) {
  return std::max(glm::dot(facts.bounds.size(), facts.bounds.size()) / 18.0F, 0.05F);
}

}  // namespace

std::vector<Victim> victims_near(Scene& scene, const Vec3& point, float radius) {
  std::vector<Victim> victims;
  for (const NearbyBody& body : bodies_near(scene.resource<PhysicsWorld>(), point, radius)) {
    if (const Entity entity{body.owner}; scene.alive(entity)) {
      victims.push_back({entity, body.body, body.centre, body.nearest, body.top});
    }
  }
  std::vector<Listing> listed;
  const auto& lists = scene.resource<SectorLists>();
  lists.within_radius(point, radius, Kind::object | Kind::vehicle | Kind::pedestrian, listed);
  for (const Listing listing : listed) {
    if (const std::optional<Victim> victim = without_body(scene, lists.thing(listing), point)) {
      victims.push_back(*victim);
    }
  }
  for (const Entity shot : scene.registry().view<Projectile, Explosive>()) {
    if (const Vec3 place = pose_within(scene, shot).position;
        glm::distance(place, point) < radius) {
      victims.push_back({shot, BodyId::none, place, place, place.y + 0.1F});
    }
  }
  for (std::size_t index = victims.size(); index-- > 0;) {
    if (scene.has<Vehicle>(victims[index].entity)) {
      add_open_riders(scene, victims[index].entity, point, victims);
    }
  }
  const auto distance = [&](const Victim& victim) { return glm::distance(victim.nearest, point); };
  std::erase_if(victims, [&](const Victim& victim) { return distance(victim) >= radius; });
  std::ranges::stable_sort(victims, {}, [&](const Victim& victim) {
    return std::pair(scene.id_of(victim.entity), distance(victim));
  });
  victims.erase(std::ranges::unique(victims, {}, &Victim::entity).begin(), victims.end());
  return victims;
}

float exposure_of(const Scene& scene, const Victim& victim, const Vec3& eye, BodyId except) {
  const auto& physics = scene.resource<PhysicsWorld>();
  const auto shows = [&](const Vec3& point) {
    const auto hit = physics.cast_ray(eye, point - eye, {.moving = false, .except = except});
    return !hit || physics.owner(hit->body) == std::to_underlying(victim.entity);
  };
  if (shows(victim.centre)) {
    return 1.0F;
  }
  const Vec2 away = from_above(victim.centre - eye);
  const float half_width = std::min(0.3F, (victim.top - victim.centre.y) / 2.0F);
  const Vec3 side =
      at_height(right_of(away) / std::max(glm::length(away), 0.01F), 0.0F) * half_width;
  const std::array edges{glm::mix(victim.nearest, victim.centre, 0.15F),
                         at_height(from_above(victim.centre), victim.top - 0.1F),
                         victim.centre + side, victim.centre - side};
  return std::ranges::any_of(edges, shows) ? 0.5F : 0.0F;
}

float mass_of(Scene& scene, Entity entity) {
  if (scene.has<Character>(entity)) {
    return scene.get<Character>(entity).mass;
  }
  if (const std::optional<VehicleFacts> facts = vehicle_facts(scene, entity)) {
    return facts->mass;
  }
  const bool moves = scene.has<Body>(entity) && scene.get<Body>(entity).kind == BodyKind::dynamic;
  return moves ? scene.get<Body>(entity).mass : std::numeric_limits<float>::infinity();
}

void shove(Scene& scene, const Victim& victim, const Vec3& velocity) {
  const Entity entity = victim.entity;
  const float speed = glm::length(velocity);
  const Vec3 lever = (victim.nearest - victim.centre) * leverage;
  if (speed < 0.01F) {
    return;
  }
  if (scene.has<Character>(entity)) {
    if (speed >= least_felling) {
      knock_down(scene, entity, velocity * mass_of(scene, entity));
    }
  } else if (const std::optional<VehicleFacts> facts = vehicle_facts(scene, entity)) {
    if (speed >= least_freeing || !scene.has<Guided>(entity)) {
      push_vehicle(scene, entity, velocity, glm::cross(lever, velocity) / gyration_of(*facts));
    }
  } else if (const BodyId body = body_of(scene, entity);
             body != BodyId::none && std::isfinite(mass_of(scene, entity))) {
    auto& physics = scene.resource<PhysicsWorld>();
    kick_body(physics, body, velocity * mass_of(scene, entity), victim.centre + lever);
    // The fields are what a save holds, and what a body that a switch makes anew goes on from.
    auto& fields = scene.registry().get<Body>(entity);
    fields.velocity = physics.velocity(body).linear;
    fields.spin = physics.velocity(body).angular;
    fields.awake = true;
  }
}

void jolt(Scene& scene, Entity entity, BodyId body, const Vec3& impulse, const Vec3& point) {
  const Vec3 centre = body == BodyId::none
                          ? point
                          : body_seen_from(scene.resource<PhysicsWorld>(), body, point).centre;
  const float mass = std::max(mass_of(scene, entity), glm::length(impulse) / fastest_push);
  shove(scene, {entity, body, centre, point}, impulse / mass);
}

}  // namespace sprawl
