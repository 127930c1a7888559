#include "combat/components.hpp"

#include "scene/scene.hpp"

namespace sprawl {
namespace {

FieldRules up_to(double most, std::string unit = "") {
  return {.unit = std::move(unit), .min = 0, .max = most};
}

constexpr double most_points = 1e9;
constexpr double day = 86'400;  ///< Seconds.

SchemaOf<Health> health_schema() {
  return SchemaOf<Health>("sprawl.health")
      .field("points", &Health::points, up_to(most_points))
      .field("full", &Health::full, up_to(most_points))
      .field("damaged_below", &Health::damaged_below, up_to(1))
      .field("burning_below", &Health::burning_below, up_to(1))
      .field("burn_seconds", &Health::burn_seconds, {.unit = "s", .min = 0.01, .max = day})
      .field("remove_after", &Health::remove_after, {.unit = "s", .min = -1, .max = day})
      .field("immune", &Health::immune)
      .field("shows", &Health::shows)
      .field("shows_at", &Health::shows_at, {.unit = "m", .min = -1000, .max = 1000})
      .field("shows_scale", &Health::shows_scale, {.min = 0.01, .max = 100})
      .field("state", &Health::state, {.choices = {"intact", "damaged", "burning", "wrecked"}})
      .field("last_attacker", &Health::last_attacker)
      .field("last_cause", &Health::last_cause,
             {.choices = {"blast", "shot", "fire", "gas", "crash", "other"}})
      .server_only({"remove_after", "shows", "last_attacker", "last_cause"});
}

SchemaOf<Armour> armour_schema() {
  const FieldRules plate = up_to(10'000, "mm");
  return SchemaOf<Armour>("sprawl.armour")
      .field("front", &Armour::front, plate)
      .field("side", &Armour::side, plate)
      .field("rear", &Armour::rear, plate)
      .field("top", &Armour::top, plate)
      .field("bottom", &Armour::bottom, plate)
      .field("front_slope", &Armour::front_slope, up_to(85, "degrees"))
      .field("side_slope", &Armour::side_slope, up_to(85, "degrees"))
      .field("size", &Armour::size, up_to(1000, "m"))
      .field("centre", &Armour::centre, {.unit = "m", .min = -1000, .max = 1000})
      .field("harm", &Armour::harm, up_to(100))
      .field("blast", &Armour::blast, up_to(1))
      .field("fire", &Armour::fire, up_to(1));
}

SchemaOf<Explosive> explosive_schema() {
  return SchemaOf<Explosive>("sprawl.explosive")
      .field("radius", &Explosive::radius, up_to(200, "m"))
      .field("damage", &Explosive::damage, up_to(most_points))
      .field("push", &Explosive::push, up_to(100, "m/s"))
      .field("fuse", &Explosive::fuse, up_to(day, "s"))
      .field("lit", &Explosive::lit)
      .field("sensitive", &Explosive::sensitive)
      .field("effect", &Explosive::effect)
      .field("pieces", &Explosive::pieces)
      .field("leaves", &Explosive::leaves)
      .field("owner", &Explosive::owner)
      .server_only({"fuse", "owner"});
}

SchemaOf<Projectile> projectile_schema() {
  return SchemaOf<Projectile>("sprawl.projectile")
      .field("on_hit", &Projectile::on_hit, {.choices = {"stop", "bounce", "stick"}})
      .field("speed", &Projectile::speed, {.unit = "m/s", .min = 0.1, .max = 3000})
      .field("gravity", &Projectile::gravity, up_to(10))
      .field("drag", &Projectile::drag, up_to(30, "1/s"))
      .field("thrust", &Projectile::thrust, up_to(10'000, "m/s²"))
      .field("radius", &Projectile::radius, up_to(2, "m"))
      .field("mass", &Projectile::mass, up_to(10'000, "kg"))
      .field("bounce", &Projectile::bounce, up_to(1))
      .field("friction", &Projectile::friction, up_to(10))
      .field("damage", &Projectile::damage, up_to(most_points))
      .field("penetration", &Projectile::penetration, up_to(10'000, "mm"))
      .field("ricochet", &Projectile::ricochet, up_to(90, "degrees"))
      .field("lifetime", &Projectile::lifetime, up_to(day, "s"))
      .field("timed", &Projectile::timed)
      .field("effect", &Projectile::effect)
      .field("sound", &Projectile::sound)
      .field("launched", &Projectile::launched)
      .field("velocity", &Projectile::velocity, {.unit = "m/s", .min = -4000, .max = 4000})
      .field("age", &Projectile::age, {.unit = "s", .min = 0})
      .field("resting", &Projectile::resting)
      .field("sunk", &Projectile::sunk)
      .field("owner", &Projectile::owner)
      .field("shooter", &Projectile::shooter)
      .server_only({"velocity", "age", "shooter", "owner"});
}

SchemaOf<Weapon> weapon_schema() {
  return SchemaOf<Weapon>("sprawl.weapon")
      .field("projectile", &Weapon::projectile)
      .field("reload", &Weapon::reload, up_to(day, "s"))
      .field("ammo", &Weapon::ammo, {.min = -1})
      .field("automatic", &Weapon::automatic)
      .field("spread", &Weapon::spread, up_to(45, "degrees"))
      .field("lob", &Weapon::lob, up_to(60, "degrees"))
      .field("recoil", &Weapon::recoil, up_to(1e7, "N s"))
      .field("muzzle", &Weapon::muzzle)
      .field("offset", &Weapon::offset, {.unit = "m", .min = -100, .max = 100})
      .field("effect", &Weapon::effect)
      .field("noise", &Weapon::noise, up_to(500, "m"))
      .field("firing", &Weapon::firing)
      .field("ready_in", &Weapon::ready_in, up_to(day, "s"))
      .continuous("ready_in", 0.01);
}

SchemaOf<Hazard> hazard_schema() {
  return SchemaOf<Hazard>("sprawl.hazard")
      .field("kind", &Hazard::kind, {.choices = {"fire", "gas"}})
      .field("radius", &Hazard::radius, {.unit = "m", .min = 0.1, .max = 100})
      .field("damage", &Hazard::damage, up_to(most_points, "1/s"))
      .field("seconds", &Hazard::seconds, up_to(day, "s"))
      .field("spreads", &Hazard::spreads)
      .field("reach", &Hazard::reach, up_to(100))
      .field("spread_seconds", &Hazard::spread_seconds, up_to(day, "s"))
      .field("ticks", &Hazard::ticks, {.min = 0, .max = 1e9})
      .field("owner", &Hazard::owner)
      .server_only({"ticks", "owner"});
}

SchemaOf<CombatRules> rules_schema() {
  return SchemaOf<CombatRules>("sprawl.combat")
      .field("crash_damage", &CombatRules::crash_damage, up_to(1e6))
      .field("harmless_speed", &CombatRules::harmless_speed, up_to(1000, "m/s"))
      .field("run_over_damage", &CombatRules::run_over_damage, up_to(1e6))
      .field("blasts_a_tick", &CombatRules::blasts_a_tick, {.min = 0, .max = 10'000})
      .field("most_hazards", &CombatRules::most_hazards, up_to(10'000));
}

void fill_health(Registry& registry, Entity entity) {
  auto& health = registry.get<Health>(entity);
  health.full = health.full > 0.0F ? health.full : health.points;
}

}  // namespace

void add_combat_components(Scene& scene) {
  scene.register_component(health_schema());
  scene.register_component(armour_schema());
  scene.register_component(explosive_schema());
  scene.register_component(projectile_schema());
  scene.register_component(weapon_schema());
  scene.register_component(hazard_schema());
  scene.register_component(rules_schema());
  scene.registry().on_construct<Health>().connect<&fill_health>();
}

CombatRules rules_of(const Scene& scene) {
  Entity first = no_entity;
  for (const Entity entity : scene.registry().view<const CombatRules>()) {
    first = first == no_entity || scene.id_of(entity) < scene.id_of(first) ? entity : first;
  }
  return first == no_entity ? CombatRules{} : scene.get<CombatRules>(first);
}

}  // namespace sprawl
