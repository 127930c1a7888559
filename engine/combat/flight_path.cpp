#include "combat/flight_path.hpp"

#include <map>

#include "combat/busy.hpp"
#include "combat/hindsight.hpp"
#include "physics/body_systems.hpp"
#include "physics/nearby_bodies.hpp"
#include "scene/hierarchy.hpp"

namespace sprawl {
namespace {

constexpr float skin = 0.005F;         ///< Metres that it keeps from a surface.
constexpr float least_radius = 0.02F;  ///< Metres. A smaller one is a ray.
constexpr float plate_reach = 4.0F;    ///< Metres within a body at which its plates may lie.

/// By a body's owner. Null admits all.
using Admits = const std::function<bool(std::uint64_t)>*;

Entity entity_of(const Scene& scene, BodyId body) {
  const Entity entity{scene.resource<PhysicsWorld>().owner(body)};
  return entity != no_entity && scene.alive(entity) ? entity : no_entity;
}

bool is_shooter(const Scene& scene, const Projectile& shot, Entity entity) {
  return entity != no_entity && shot.shooter != 0 &&
         scene.id_of(root_of(scene, entity)) == shot.shooter;
}

std::optional<SurfaceHit> first_surface(const Scene& scene, Entity entity, const Projectile& shot,
                                        const Vec3& start, const Vec3& path, Admits admits) {
  const auto& physics = scene.resource<PhysicsWorld>();
  const auto cast = [&](const HitFilter& filter) {
    return shot.radius < least_radius ? physics.cast_ray(start, path, filter)
                                      : physics.sweep_sphere(start, shot.radius, path, filter);
  };
  const auto meets_shooter = [&](const std::optional<SurfaceHit>& hit) {
    return hit && is_shooter(scene, shot, entity_of(scene, hit->body));
  };
  HitFilter filter{.water = !shot.sunk, .except = body_of(scene, entity), .only = admits};
  std::optional<SurfaceHit> hit = cast(filter);
  if (meets_shooter(hit)) {
    filter.except = hit->body;
    hit = cast(filter);
  }
  if (meets_shooter(hit)) {  // It has several bodies.
    filter.moving = false;
    hit = cast(filter);
  }
  return hit;
}

/// A box of armour counts even where it stands out of its body, as a turret does.
std::optional<Obstacle> first_box(const Scene& scene, const Projectile& shot, const Vec3& start,
                                  const Vec3& way, float length, Admits admits) {
  std::optional<Obstacle> first;
  if (scene.registry().view<const Armour>().empty()) {
    return first;
  }
  std::vector<ListedHit> listed;
  const auto& lists = scene.resource<SectorLists>();
  lists.along_ray(start, start + way * length, Kind::vehicle | Kind::object, listed);
  for (const ListedHit& hit : listed) {
    const Entity entity = lists.thing(hit.listing).entity;
    if (entity == no_entity || !scene.alive(entity) || is_shooter(scene, shot, entity) ||
        (admits != nullptr && !(*admits)(std::to_underlying(entity)))) {
      continue;
    }
    if (const auto plate = first_plate(scene, entity, start, way, length)) {
      length = plate->distance;
      first = {
          .point = start + way * length, .normal = plate->normal, .entity = entity, .plate = plate};
    }
  }
  return first;
}

Obstacle obstacle_of(const Scene& scene, const SurfaceHit& hit) {
  const auto& physics = scene.resource<PhysicsWorld>();
  return {.point = hit.position,
          .normal = hit.normal,
          .surface = hit.kind,
          .entity = entity_of(scene, hit.body),
          .body = hit.body,
          .fixed = body_seen_from(physics, hit.body, hit.position).kind == BodyKind::fixed,
          .velocity = physics.velocity(hit.body).linear};
}

std::optional<PlateHit> plate_under(const Scene& scene, const Obstacle& met, const Vec3& way) {
  if (const auto plate =
          first_plate(scene, met.entity, met.point - way * 0.05F, way, plate_reach)) {
    return plate;
  }
  const Entity armoured = nearest_with<Armour>(scene, met.entity);
  return armoured == no_entity ? std::nullopt
                               : std::optional(plate_behind(scene, armoured, met.normal));
}

std::optional<Obstacle> first_among(const Scene& scene, Entity entity, const Projectile& shot,
                                    const Vec3& start, const Vec3& path, Admits admits) {
  const float length = glm::length(path);
  if (length < 1e-6F) {
    return std::nullopt;
  }
  const Vec3 way = path / length;
  const bool strikes = shot.launched && shot.on_hit == Projectile::OnHit::stop;
  const std::optional<SurfaceHit> hit = first_surface(scene, entity, shot, start, path, admits);
  float distance = hit ? hit->distance : length;
  std::optional<Obstacle> met =
      strikes ? first_box(scene, shot, start, way, distance, admits) : std::nullopt;
  if (met && met->plate) {
    distance = met->plate->distance;
  } else if (hit) {
    met = obstacle_of(scene, *hit);
    met->plate = strikes && met->entity != no_entity ? plate_under(scene, *met, way) : std::nullopt;
  } else {
    return std::nullopt;
  }
  met->fraction = std::min(distance / length, 1.0F);
  met->stop = start + way * std::max(distance - (shot.radius < least_radius ? 0.03F : 0.0F), 0.0F);
  // In a corner, or under a wheel, the way out of one surface leads into another.
  if (!scene.resource<PhysicsWorld>().cast_ray(met->stop, met->normal * 3.0F * skin,
                                               {.moving = false, .except = met->body})) {
    met->stop += met->normal * skin;
  }
  return met;
}

/// The vehicles and people near a path that have moved since the shooter saw them, each with what
/// takes a point from where it was then to where it is now.
std::map<Entity, Pose> moved_targets(const Scene& scene, int ticks, const Box& path) {
  constexpr float fastest_target = 70.0F;  // Metres a second.
  const auto& lists = scene.resource<SectorLists>();
  std::vector<Listing> near;
  lists.within_box(path.grown(fastest_target * static_cast<float>(ticks) * tick_seconds),
                   Kind::vehicle | Kind::pedestrian, near);
  std::map<Entity, Pose> moved;
  for (const Listing listing : near) {
    if (const Entity target = lists.thing(listing).entity; scene.alive(target)) {
      const Entity root = root_of(scene, target);
      const Pose& now = scene.transforms().local(root);
      const Pose then = scene.resource<Hindsight>().pose_before(root, ticks);
      if (glm::distance(now.position, then.position) > 4.0F * skin) {
        moved[root] = compose(now, inverse(then));
      }
    }
  }
  return moved;
}

}  // namespace

std::optional<Obstacle> first_obstacle(const Scene& scene, Entity entity, const Projectile& shot,
                                       const Vec3& start, const Vec3& path) {
  if (shot.hindsight == 0 || !scene.has_resource<Hindsight>()) {
    return first_among(scene, entity, shot, start, path, nullptr);
  }
  const std::map<Entity, Pose> moved = moved_targets(
      scene, shot.hindsight, {glm::min(start, start + path), glm::max(start, start + path)});
  const auto root_above = [&](std::uint64_t owner) {
    return scene.alive(Entity{owner}) ? root_of(scene, Entity{owner}) : no_entity;
  };
  const std::function<bool(std::uint64_t)> is_in_place = [&](std::uint64_t owner) {
    return !moved.contains(root_above(owner));
  };
  std::optional<Obstacle> first = first_among(scene, entity, shot, start, path, &is_in_place);
  // Instead of moving each target back, the path is moved along with it.
  for (const auto& [root, since] : moved) {
    const std::function<bool(std::uint64_t)> is_target = [&](std::uint64_t owner) {
      return root_above(owner) == root;
    };
    const std::optional<Obstacle> met =
        first_among(scene, entity, shot, since.apply(start), since.rotation * path, &is_target);
    if (met && (!first || met->fraction < first->fraction)) {
      first = met;
      if (first->plate) {
        first->plate->normal = glm::conjugate(since.rotation) * met->plate->normal;
      }
    }
  }
  return first;
}

float gravity_of(const Scene& scene) {
  return gravity_in(scene.resource<PhysicsWorld>());
}

Vec3 flat_arc(const Vec3& offset, float speed, float gravity) {
  const float range = glm::length(from_above(offset));
  if (range < 1e-3F) {
    return {0.0F, offset.y > 0.0F ? 1.0F : -1.0F, 0.0F};
  }
  // With slope s, the height at the range is range * s - drop * (1 + s * s).
  const float drop = gravity * range * range / (2.0F * speed * speed);
  const float room = range * range - 4.0F * drop * (drop + offset.y);
  const float slope = room >= 0.0F ? 2.0F * (drop + offset.y) / (range + std::sqrt(room))
                                   : (offset.y + glm::length(offset)) / range;
  return glm::normalize(Vec3(offset.x, slope * range, offset.z));
}

Vec3 easy_arc(const Vec3& offset, float most_speed, float gravity) {
  constexpr float vigour = 1.05F;  // Times the least speed that would get there.
  const float least = std::sqrt(gravity * std::max(offset.y + glm::length(offset), 0.1F));
  const float speed = gravity > 0.0F ? std::min(least * vigour, most_speed) : most_speed;
  return flat_arc(offset, speed, gravity) * speed;
}

Quat facing(const Vec3& direction) {
  return glm::quatLookAt(direction, std::abs(direction.y) < 0.999F ? Vec3(0, 1, 0) : Vec3(0, 0, 1));
}

}  // namespace sprawl
