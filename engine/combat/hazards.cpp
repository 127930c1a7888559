#include "combat/hazards.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "combat/busy.hpp"
#include "combat/explosions.hpp"
#include "combat/made_things.hpp"
#include "combat/victims.hpp"
#include "core/random.hpp"
#include "physics/body_trees.hpp"
#include "physics/physics_world.hpp"
#include "scene/cases.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace {

constexpr int pulse_ticks = 15;
constexpr float pulse_seconds = pulse_ticks * tick_seconds;
constexpr float longest_drop = 12.0F;  ///< Metres.
constexpr float swell_seconds = 2.0F;  ///< In which a cloud reaches its size.
constexpr int offshoots = 3;
constexpr Vec3 knee{0.0F, 0.5F, 0.0F};

void pulse(Scene& scene, const Hazard& hazard, const Vec3& place) {
  const bool is_gas = hazard.kind == Hazard::Kind::gas;
  const float age = static_cast<float>(hazard.ticks) * tick_seconds;
  const float radius = hazard.radius * (is_gas ? std::min(age / swell_seconds, 1.0F) : 1.0F);
  scene.events<Danger>().push({scene.origin() + DVec3(place), hazard.radius + 6.0F});
  std::vector<Entity> done;
  for (const Victim& victim : victims_near(scene, place + knee, radius)) {
    const Entity entity = nearest_with<Health>(scene, victim.entity);
    if ((is_gas && !scene.has<Character>(victim.entity)) ||
        exposure_of(scene.resource<PhysicsWorld>(), victim, place + knee, BodyId::none) == 0.0F) {
      continue;
    }
    if (!is_gas) {
      set_off(scene, victim.entity, hazard.owner);
    }
    if (entity == no_entity || std::ranges::contains(done, entity)) {
      continue;
    }
    done.push_back(entity);
    const float points = hazard.damage * pulse_seconds;
    if (is_gas) {
      damage(scene, entity, std::min(points, scene.get<Health>(entity).points - 1.0F), Harm::gas,
             hazard.owner);
    } else {
      const float share = scene.has<Armour>(entity) ? scene.get<Armour>(entity).fire : 1.0F;
      damage(scene, entity, points * share, Harm::fire, hazard.owner);
    }
  }
}

bool is_taken(const Scene& scene, const Hazard& hazard, const Vec3& place) {
  const auto all = scene.registry().view<const Hazard>();
  return std::ranges::any_of(all, [&](Entity other) {
    return scene.get<Hazard>(other).kind == hazard.kind &&
           glm::distance(pose_within(scene, other).position, place) < hazard.radius;
  });
}

void spread(Scene& scene, Entity entity, const Hazard& hazard, const Vec3& place) {
  Random random(scene.id_of(entity));
  const float first = random.between(0.0F, 2.0F * pi);
  const auto most = static_cast<std::size_t>(rules_of(scene).most_hazards);
  for (int index = 0; index < offshoots; ++index) {
    const float angle =
        first + 2.0F * pi * (static_cast<float>(index) + random.between(0.0F, 0.3F)) / offshoots;
    const Vec3 step =
        Vec3(std::cos(angle), 0.0F, std::sin(angle)) * hazard.radius * random.between(1.05F, 1.3F);
    if (scene.registry().storage<Hazard>().size() >= most ||
        is_taken(scene, hazard, place + step) ||
        scene.resource<PhysicsWorld>().cast_ray(place + knee, step + knee, {.moving = false})) {
      continue;
    }
    const Entity made =
        leave_on_ground(scene, hazard.spreads, place + step + 2.0F * knee, hazard.owner);
    if (made != no_entity && scene.has<Hazard>(made)) {
      scene.registry().get<Hazard>(made).reach = hazard.reach - 1;
    }
  }
}

int ticks_in(float seconds) {
  return std::max(static_cast<int>(std::lround(seconds * ticks_per_second)), 1);
}

bool tend(Scene& scene, Entity entity) {
  constexpr int oldest = 900'000'000;  // Ticks; a whole number of pulses.
  if (scene.has<SwitchedOff>(entity)) {
    return true;
  }
  std::int32_t& ticks = scene.registry().get<Hazard>(entity).ticks;
  ticks += ticks < oldest ? 1 : 1 - pulse_ticks;
  const Hazard hazard = scene.get<Hazard>(entity);
  const Vec3 place = pose_within(scene, entity).position;
  if (hazard.ticks % pulse_ticks == 0) {
    pulse(scene, hazard, place);
  }
  if (hazard.reach > 0 && !hazard.spreads.empty() &&
      hazard.ticks == ticks_in(hazard.spread_seconds)) {
    spread(scene, entity, hazard, place);
  }
  if (hazard.seconds > 0.0F && hazard.ticks >= ticks_in(hazard.seconds)) {
    scene.destroy(entity);
  }
  return true;
}

}  // namespace

Entity leave_on_ground(Scene& scene, const std::string& prefab, const Vec3& point, StableId owner,
                       BodyId except) {
  const auto ground = scene.resource<PhysicsWorld>().cast_ray(
      point + Vec3(0.0F, 0.05F, 0.0F), {0.0F, -longest_drop, 0.0F},
      {.water = true, .moving = false, .except = except});
  if (!ground || ground->kind == Hit::water) {
    return no_entity;
  }
  const Result<Entity> made = spawn_transient(scene, prefab, {.pose = {ground->position}});
  if (!made) {
    warn_once(scene, made.error().message);
    return no_entity;
  }
  Hazard* hazard = scene.registry().try_get<Hazard>(*made);
  if (hazard != nullptr) {
    hazard->owner = owner;
  }
  adopt(scene, *made, hazard != nullptr && hazard->seconds > 0.0F);
  return *made;
}

void add_hazards(Scene& scene) {
  auto& busy = scene.add_resource<Busy<Hazard>>(scene);
  scene.schedule().add_closer("hazards", Phase::update, [&] {
    busy.visit([&](Entity entity) { return tend(scene, entity); });
  });
}

}  // namespace sprawl
