// Joins the room's parts, and turns collisions into damage.
#include "combat/combat.hpp"

#include <set>

#include "characters/character.hpp"
#include "combat/explosions.hpp"
#include "combat/hazards.hpp"
#include "combat/health.hpp"
#include "combat/made_things.hpp"
#include "combat/projectiles.hpp"
#include "combat/victims.hpp"
#include "combat/weapons.hpp"
#include "core/log.hpp"
#include "physics/body_components.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

struct Warnings {
  std::set<std::string> given;
};

/// How many of each kind of event have been seen to.
struct Heard {
  std::uint64_t contacts = 0;
  std::uint64_t people_hit = 0;
  std::uint64_t landings = 0;
};

StableId blame(const Scene& scene, Entity entity) {
  return scene.alive(entity) && scene.has<Vehicle>(entity) ? agent_of(scene, entity) : 0;
}

/// Each takes the share of the blow by which its own speed changes.
void crash(Scene& scene, const CombatRules& rules, Entity entity, Entity other, float speed) {
  constexpr float reference_speed = 10.0F;  // Metres a second.
  if (!scene.alive(entity) || !scene.has<Health>(entity) || scene.has<Character>(entity)) {
    return;
  }
  const float mass = mass_of(scene, entity);
  const float other_mass = scene.alive(other) ? mass_of(scene, other) : INFINITY;
  const float share = std::isfinite(mass) ? 1.0F / (1.0F + mass / other_mass) : 1.0F;
  const float excess = (speed * share - rules.harmless_speed) / reference_speed;
  if (excess > 0.0F) {
    const float shield = scene.has<Armour>(entity) ? scene.get<Armour>(entity).blast : 1.0F;
    damage(scene, entity, rules.crash_damage * excess * shield, Harm::crash, blame(scene, other));
  }
}

void take_blows(Scene& scene, Heard& heard) {
  const Inbox<Contact> contacts = scene.events<Contact>().read(heard.contacts);
  const Inbox<RunOver> people_hit = scene.events<RunOver>().read(heard.people_hit);
  const Inbox<HardLanding> landings = scene.events<HardLanding>().read(heard.landings);
  const CombatRules rules = rules_of(scene);
  for (const Contact& contact : contacts) {
    if (rules.crash_damage > 0.0F && contact.speed > rules.harmless_speed) {
      crash(scene, rules, contact.first, contact.second, contact.speed);
      crash(scene, rules, contact.second, contact.first, contact.speed);
    }
  }
  for (const RunOver& hit : people_hit) {
    damage(scene, hit.person, hit.speed * rules.run_over_damage, Harm::crash,
           blame(scene, hit.vehicle));
  }
  for (const HardLanding& landing : landings) {
    const float excess = landing.speed - scene.resource<CharacterSettings>().hard_landing;
    damage(scene, landing.person, excess * rules.run_over_damage, Harm::crash);
  }
}

}  // namespace

void adopt(Scene& scene, Entity root, bool brief) {
  if (brief) {
    scene.remove<Transient>(root);
  } else {
    keep(scene, root);
  }
}

void warn_once(Scene& scene, const std::string& message) {
  if (scene.resource<Warnings>().given.insert(message).second) {
    log_warning("{}", message);
  }
}

void add_combat(Scene& scene) {
  add_combat_components(scene);
  scene.add_resource<Warnings>();
  // Made now, since a client may only read.
  std::ignore = scene.events<Explosion>();
  std::ignore = scene.events<Damaged>();
  std::ignore = scene.events<Destroyed>();
  std::ignore = scene.events<Danger>();
  std::ignore = scene.events<Struck>();
  std::ignore = scene.events<Fired>();
  scene.schedule().add_closer("crashes", Phase::update,
                              [&scene, heard = Heard()]() mutable { take_blows(scene, heard); });
  add_weapons(scene);
  add_projectiles(scene);
  add_hazards(scene);
  add_explosions(scene);
  add_health(scene);
}

}  // namespace sprawl
