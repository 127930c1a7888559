#include "combat/victims.hpp"

#include <algorithm>
#include <ranges>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "combat/components.hpp"
#include "core/ranking.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "physics/nearby_bodies.hpp"
#include "scene/foreign.hpp"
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

Target target_in(const Scene& scene, Entity entity, const Pose& pose, const Box& box) {
  const Vec3 centre = pose.apply(box.centre());
  const Vec3 half_size = box.size() * pose.scale / 2.0F;
  return {scene.id_of(entity),           entity,    BodyId::none,          centre,
          glm::mat3_cast(pose.rotation), half_size, centre.y + half_size.y};
}

Target person_at(const Scene& scene, Entity person) {
  const auto& build = scene.get<Character>(person);
  const Box box{{-build.radius, 0.0F, -build.radius}, {build.radius, build.height, build.radius}};
  return target_in(scene, person, pose_within(scene, person), box);
}

/// Of what is in the sector lists, that which has no body to be found by.
std::optional<Target> without_body(Scene& scene, const Thing& thing) {
  const Entity entity = thing.entity;
  if (scene.has<Character>(entity)) {
    return person_at(scene, entity);
  }
  if (scene.has<Vehicle>(entity)) {
    const auto facts =
        vehicle_body(scene, entity) == BodyId::none ? vehicle_facts(scene, entity) : std::nullopt;
    return facts.transform([&](const VehicleFacts& known) {
      return target_in(scene, entity, compose(pose_within(scene, entity), known.mount),
                       known.bounds);
    });
  }
  return body_of(scene, entity) == BodyId::none
             ? std::optional(target_in(scene, entity, {}, thing.bounds))
             : std::nullopt;
}

/// Of a solid box about as large as the vehicle, in square metres.
float gyration_of(const VehicleFacts& facts) {
  return std::max(glm::dot(facts.bounds.size(), facts.bounds.size()) / 18.0F, 0.05F);
}

/// What one thread finds in one area.
struct Haul {
  std::vector<Target> targets;
  std::vector<Thing> bodiless;
};

Haul search(const Scene& scene, const Box& area, const auto& wanted) {
  Haul haul;
  const auto& physics = scene.resource<PhysicsWorld>();
  for (const auto& [body, owner] : bodies_within(physics, area)) {
    if (const Entity entity{owner}; wanted(entity)) {
      const BodyBox box = box_of(physics, body);
      haul.targets.push_back({scene.id_of(entity), entity, body, box.pose.position,
                              glm::mat3_cast(box.pose.rotation), box.half_size, box.top});
    }
  }
  std::vector<Entity> found(std::from_range, haul.targets | std::views::transform(&Target::entity));
  std::ranges::sort(found);
  std::vector<Listing> listed;
  const auto& lists = scene.resource<SectorLists>();
  lists.within_box(area, Kind::object | Kind::vehicle | Kind::pedestrian, listed);
  sort_by_key(listed, std::to_underlying<Listing>);
  for (const Listing listing : listed) {
    const Entity entity = lists.entity(listing);
    const bool is_found =
        body_of(scene, entity) != BodyId::none || std::ranges::binary_search(found, entity);
    if ((!is_found || scene.has<Character>(entity)) && wanted(entity)) {
      haul.bodiless.push_back(lists.thing(listing));
    }
  }
  return haul;
}

/// Areas overlap, so some are there twice.
void sort_unique(std::vector<Target>& targets) {
  const auto key = [](const Target& target) { return std::pair(target.id, target.body); };
  sort_by_key(targets, [](const Target& target) { return std::to_underlying(target.body); });
  sort_by_key(targets, &Target::id);
  targets.erase(std::ranges::unique(targets, {}, key).begin(), targets.end());
}

}  // namespace

Box Target::bounds() const {
  const Vec3 reach = glm::abs(axes[0]) * half_size.x + glm::abs(axes[1]) * half_size.y +
                     glm::abs(axes[2]) * half_size.z;
  return {centre - reach, centre + reach};
}

std::vector<Target> targets_within(Scene& scene, std::span<const Box> areas,
                                   const std::function<bool(Entity)>& wanted) {
  const auto counts = [&](Entity entity) {
    return entity != no_entity && scene.alive(entity) && wanted(entity);
  };
  std::vector<Haul> hauls(areas.size());
  scene.resource<Jobs>().for_each(
      areas.size(), [&](std::size_t index) { hauls[index] = search(scene, areas[index], counts); });
  std::vector<Target> targets;
  for (const Haul& haul : hauls) {
    targets.append_range(haul.targets);
    for (const Thing& thing : haul.bodiless) {
      if (const std::optional<Target> target = without_body(scene, thing)) {
        targets.push_back(*target);
      }
    }
  }
  for (const Entity shot : scene.registry().view<Projectile, Explosive>()) {
    const Vec3 place = pose_within(scene, shot).position;
    const auto holds = [&](const Box& area) { return area.contains(place); };
    if (std::ranges::any_of(areas, holds) && counts(shot)) {
      targets.push_back(
          {.id = scene.id_of(shot), .entity = shot, .centre = place, .top = place.y + 0.1F});
    }
  }
  for (std::size_t index = targets.size(); index-- > 0;) {
    if (const Entity vehicle = targets[index].entity; scene.has<Vehicle>(vehicle)) {
      for (const Entity rider : riders_of(scene, vehicle)) {
        if (scene.get<Seat>(seat_of(scene, rider)).open && counts(rider)) {
          targets.push_back(person_at(scene, rider));
        }
      }
    }
  }
  sort_unique(targets);
  return targets;
}

std::vector<Victim> victims_near(Scene& scene, const Vec3& point, float radius) {
  const std::array areas{Box{point - radius, point + radius}};
  const auto distance = [&](const Victim& victim) { return glm::distance(victim.nearest, point); };
  std::vector<Victim> victims;
  for (const Target& target : targets_within(scene, areas, [](Entity) { return true; })) {
    const Victim victim = target.seen_from(point);
    if (distance(victim) >= radius) {
      continue;
    }
    if (victims.empty() || victims.back().entity != victim.entity) {
      victims.push_back(victim);
    } else if (distance(victim) < distance(victims.back())) {
      victims.back() = victim;
    }
  }
  return victims;
}

float exposure_of(const PhysicsWorld& physics, const Victim& victim, const Vec3& eye,
                  BodyId except) {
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
             body != BodyId::none && std::isfinite(mass_of(scene, entity)) &&
             !leave_to_owner(scene, entity, {.kind = Errand::Kind::push, .push = velocity})) {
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
