#include "combat/explosions.hpp"

#include <algorithm>

#include "combat/breakables.hpp"
#include "combat/busy.hpp"
#include "combat/debris.hpp"
#include "combat/hazards.hpp"
#include "combat/health.hpp"
#include "combat/victims.hpp"
#include "core/random.hpp"
#include "effects/effects.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/render_feed.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

constexpr float full_push_mass = 1500.0F;    ///< Kilograms. What is heavier is pushed less.
constexpr float lift = 0.9F;                 ///< How far upwards a push leans, as a tangent.
constexpr float danger_reach = 5.0F;         ///< Radii.
constexpr float effect_radius = 8.0F;        ///< Metres, of the blast that an effect is drawn for.
constexpr std::size_t victims_a_blast = 40;  ///< On average. Fuller blasts leave room for fewer.

/// A blast on the ground reaches over kerbs and bumps.
Vec3 eye_of(const PhysicsWorld& physics, const Vec3& centre, BodyId source) {
  constexpr Vec3 rise{0.0F, 0.3F, 0.0F};
  const auto floor =
      physics.cast_ray(centre + rise, -2.0F * rise, {.moving = false, .except = source});
  const bool is_floor = floor && (floor->kind == Hit::terrain || floor->kind == Hit::road ||
                                  floor->position.y < centre.y + 0.02F);
  return is_floor ? floor->position + rise : centre;
}

Vec3 push_on(Scene& scene, const Victim& victim, const Vec3& centre, float speed) {
  const Vec3 away = victim.centre - centre;
  const Vec3 way = away / std::max(glm::length(away), 0.5F) + Vec3(0.0F, lift, 0.0F);
  const float share = std::min(1.0F, full_push_mass / mass_of(scene, victim.entity));
  return way / std::max(glm::length(way), lift) * speed * share;
}

/// Returns how many things it has reached.
std::size_t blast(Scene& scene, const Explosion& explosion, BodyId source) {
  const Vec3 centre(explosion.position - scene.origin());
  const Vec3 eye = eye_of(scene.resource<PhysicsWorld>(), centre, source);
  const std::vector<Victim> victims = victims_near(scene, centre, explosion.radius);
  std::map<StableId, float> wounds;  // Each `Health` takes the worst of what reaches its parts.
  std::vector<std::pair<const Victim*, float>> reached;
  for (const Victim& victim : victims) {
    const float exposure = exposure_of(scene, victim, eye, source);
    const float share =
        exposure * (1.0F - glm::distance(centre, victim.nearest) / explosion.radius);
    if (share <= 0.0F) {
      continue;
    }
    reached.emplace_back(&victim, share);
    if (const Entity entity = nearest_with<Health>(scene, victim.entity); entity != no_entity) {
      const float points = explosion.damage * share *
                           (scene.has<Armour>(entity) ? scene.get<Armour>(entity).blast : 1.0F);
      float& worst = wounds[scene.id_of(entity)];
      worst = std::max(worst, points);
      damage_track(scene, victim.entity, victim.nearest, points);
    }
  }
  for (const auto& [victim, share] : reached) {
    shove(scene, *victim, push_on(scene, *victim, centre, explosion.push * share));
    if (explosion.damage > 0.0F) {
      set_off(scene, victim->entity, explosion.owner);
    }
  }
  for (const auto& [id, points] : wounds) {
    damage(scene, scene.find(id), points, Harm::blast, explosion.owner);
  }
  return victims.size();
}

Vec3 centre_of(const Scene& scene, Entity entity) {
  const Pose pose = pose_within(scene, entity);
  return pose.apply(scene.has<BodyExtent>(entity) ? scene.get<BodyExtent>(entity).centre : Vec3());
}

/// Returns how many things it has reached.
std::size_t go_off(Scene& scene, Entity entity) {
  const Explosive charge = scene.get<Explosive>(entity);
  const Vec3 centre = centre_of(scene, entity);
  const Explosion explosion{scene.origin() + DVec3(centre),
                            charge.radius,
                            charge.damage,
                            charge.push,
                            charge.owner,
                            scene.id_of(entity)};
  const BodyId source = body_of(scene, entity);
  const bool stays = scene.has<Health>(entity) ||
                     std::ranges::contains(scene.players().all(), entity, &Player::body);
  scene.registry().get<Explosive>(entity).lit = false;
  scene.events<Explosion>().push(explosion);
  if (scene.has<Health>(entity)) {
    if (auto& health = scene.registry().get<Health>(entity); health.points > 0.0F) {
      health.last_attacker = charge.owner;
      health.last_cause = Harm::blast;
    }
    wreck(scene, entity);
  }
  std::size_t reached = 0;
  if (charge.radius > 0.0F) {
    scene.events<Danger>().push({explosion.position, charge.radius * danger_reach});
    reached = blast(scene, explosion, source);
  }
  play_effect(scene, charge.effect, centre, {0.0F, 1.0F, 0.0F},
              charge.radius > 0.0F ? std::clamp(charge.radius / effect_radius, 0.25F, 4.0F) : 1.0F);
  if (!charge.pieces.empty()) {
    throw_debris(scene,
                 {.centre = explosion.position + DVec3(0.0, 0.5, 0.0),
                  .pieces = charge.pieces,
                  .velocity = {0.0F, charge.push * 0.7F, 0.0F},
                  .burst = charge.push,
                  .tint = scene.has<Render>(entity) ? scene.get<Render>(entity).tint : Colour()});
  }
  if (!charge.leaves.empty()) {
    leave_on_ground(scene, charge.leaves, centre, charge.owner, source);
  }
  if (!stays) {
    scene.destroy(entity);
  }
  if (charge.radius > 0.0F && charge.damage > 0.0F) {
    blast_props(scene, {explosion.position, charge.radius, charge.damage});
  }
  return reached;
}

float distance_to_players(const Scene& scene, Entity entity) {
  const DVec3 place = scene.origin() + DVec3(pose_within(scene, entity).position);
  double nearest = 1e9;
  for (const Player& player : scene.players().all()) {
    nearest = std::min(nearest, glm::distance(place, player.focus));
  }
  return static_cast<float>(nearest);
}

/// Of more than a tick has room for, those nearest to a player go first.
void burn_fuses(Scene& scene, Busy<Explosive>& busy) {
  std::vector<std::tuple<float, StableId, Entity>> due;
  busy.visit([&](Entity entity) {
    auto& charge = scene.registry().get<Explosive>(entity);
    if (charge.lit && !scene.has<SwitchedOff>(entity) && count_down(charge.fuse)) {
      due.emplace_back(distance_to_players(scene, entity), scene.id_of(entity), entity);
    }
    return charge.lit;
  });
  if (due.empty()) {
    return;
  }
  const auto most = static_cast<std::size_t>(rules_of(scene).blasts_a_tick);
  const auto chosen = std::span(due).first(std::min(most, due.size()));
  std::ranges::partial_sort(due, due.begin() + std::ssize(chosen));
  std::size_t reached = 0;
  for (const auto& [distance, id, entity] : chosen) {
    if (scene.alive(entity) && reached < most * victims_a_blast) {
      reached += go_off(scene, entity);
    }
  }
}

}  // namespace

void explode(Scene& scene, const Explosion& explosion) {
  scene.add(scene.create({{Vec3(explosion.position - scene.origin())}}),
            Explosive{.radius = explosion.radius,
                      .damage = explosion.damage,
                      .push = explosion.push,
                      .lit = true,
                      .owner = explosion.owner});
}

void light(Scene& scene, Entity entity, StableId owner, float seconds) {
  constexpr float longest_fuse = 86'400.0F;
  scene.edit<Explosive>(entity, [&](Explosive& charge) {
    charge.fuse = std::min(seconds, charge.lit ? charge.fuse : longest_fuse);
    charge.owner = (charge.lit && charge.owner != 0) || owner == 0 ? charge.owner : owner;
    charge.lit = true;
  });
}

void set_off(Scene& scene, Entity entity, StableId owner) {
  entity = nearest_with<Explosive>(scene, entity);
  if (entity != no_entity && scene.get<Explosive>(entity).sensitive && !scene.has<Health>(entity)) {
    light(scene, entity, owner, Random(scene.id_of(entity)).between(0.08F, 0.25F));
  }
}

void add_explosions(Scene& scene) {
  auto& busy = scene.add_resource<Busy<Explosive>>(scene);
  scene.schedule().add_closer("explosions", Phase::update, [&] { burn_fuses(scene, busy); });
}

}  // namespace sprawl
