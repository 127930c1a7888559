// What can be hurt, what blows up, what flies and what fires it. docs/combat.md has the rules.
#pragma once

#include <string>

#include "combat/combat.hpp"

namespace sprawl {

/// Also the names of the states that it gives its entity's `Switch`.
enum class Condition : std::uint8_t { intact, damaged, burning, wrecked };

struct Health {
  float points = 100.0F;
  float full = 0.0F;           ///< Zero takes `points`, when the component is added.
  float damaged_below = 0.6F;  ///< A share of `full`.
  float burning_below = 0.0F;  ///< Likewise.
  float burn_seconds = 6.0F;   ///< From catching fire to no points.
  float remove_after = -1.0F;  ///< Seconds that the wreck has left. Below zero, it stays.
  bool immune = false;
  /// A prefab, such as of smoke and flames, that it is given when it is first more than scratched.
  /// Until then it carries no such nodes, and afterwards this is empty.
  std::string shows;
  Vec3 shows_at{};
  float shows_scale = 1.0F;

  Condition state = Condition::intact;
  StableId last_attacker = 0;
  Harm last_cause = Harm::other;
};

/// Six plates round a box. It shields the nearest `Health` at or above it.
struct Armour {
  // Millimetres.
  float front = 10.0F;
  float side = 10.0F;
  float rear = 10.0F;
  float top = 10.0F;
  float bottom = 10.0F;
  float front_slope = 0.0F;  ///< Degrees by which the plate leans back.
  float side_slope = 0.0F;
  Vec3 size{};  ///< Metres. With none, the plates follow the body's own surface.
  Vec3 centre{};
  float harm = 1.0F;    ///< The share of a piercing hit's damage that counts.
  float blast = 0.15F;  ///< The share of a blast's damage that gets through.
  float fire = 0.2F;
};

/// Goes off when its fuse has burnt. With a `Health` beside it, the loss of the last point lights
/// it, and it leaves a wreck. Otherwise the blast destroys its entity.
struct Explosive {
  float radius = 8.0F;  ///< These three are as in `Explosion`.
  float damage = 500.0F;
  float push = 9.0F;
  float fuse = 0.0F;  ///< Seconds left.
  bool lit = false;
  bool sensitive = true;  ///< Whether blasts, shots and fire light it, if it has no `Health`.
  std::string effect = "explosion";
  std::string pieces;  ///< Debris, as "debris_metal:6 debris_tyre".
  std::string leaves;  ///< A prefab to put on the ground below.
  StableId owner = 0;
};

/// A point or a small sphere that is swept along its path. It stays put while it has a parent.
struct Projectile {
  enum class OnHit : std::uint8_t { stop, bounce, stick };

  OnHit on_hit = OnHit::stop;  ///< One that stops sets off its `Explosive`.
  float speed = 20.0F;         ///< Metres a second, at launch.
  float gravity = 1.0F;        ///< A share of the world's.
  float drag = 0.0F;           ///< The share of its speed that it loses in a second.
  float thrust = 0.0F;         ///< Metres a second squared, along its path.
  float radius = 0.0F;         ///< Metres.
  float mass = 0.0F;           ///< Kilograms, with which it pushes what stops it.
  float bounce = 0.35F;
  float friction = 0.5F;
  float damage = 0.0F;       ///< Points, for what it hits.
  float penetration = 0.0F;  ///< Millimetres of armour, met square on.
  float ricochet = 90.0F;    ///< Degrees from square on, past which it glances off.
  float lifetime = 0.0F;     ///< Seconds from launch. Zero is for ever.
  bool timed = false;        ///< Whether the launch lights its `Explosive`.
  std::string effect;        ///< Where it stops.
  std::string sound;         ///< Where it bounces or sticks.

  bool launched = false;  ///< Until then, it only falls and rolls.
  Vec3 velocity{};
  float age = 0.0F;  ///< Seconds since the launch.
  bool resting = false;
  bool sunk = false;
  StableId owner = 0;
  StableId shooter = 0;  ///< The root of the tree that it passes through as it leaves.
  int hindsight = 0;  ///< Ticks by which it meets vehicles and people where they were. Not saved.
};

/// Fired by a script, by `firing`, or by the fire button of the player whose body it is part of.
struct Weapon {
  std::string projectile = "bullet";  ///< A prefab.
  float reload = 0.25F;               ///< Seconds between shots.
  std::int32_t ammo = -1;             ///< Below zero, it never runs out.
  bool automatic = true;              ///< Otherwise each shot takes a press.
  float spread = 0.0F;                ///< Degrees by which a shot may stray.
  float lob = 0.0F;                   ///< Degrees above a person's aim.
  float recoil = 0.0F;                ///< Newton seconds, on a vehicle or a body.
  std::string muzzle = "muzzle";      ///< A node under it, which faces the way that it fires.
  Vec3 offset{0.0F, 1.4F, 0.0F};      ///< In the entity's space: the muzzle, if there is no node.
  std::string effect;                 ///< At the muzzle.
  float noise = 40.0F;                ///< Metres within which people flee.

  bool firing = false;
  float ready_in = 0.0F;  ///< Seconds.
};

/// A patch of fire or a cloud of gas, which destroys its entity when it has run out.
struct Hazard {
  enum class Kind : std::uint8_t { fire, gas };

  Kind kind = Kind::fire;
  float radius = 1.8F;          ///< Metres.
  float damage = 40.0F;         ///< Points a second.
  float seconds = 10.0F;        ///< How long it lasts. Zero is for ever.
  std::string spreads;          ///< The prefab that it puts on the ground round it.
  std::int32_t reach = 0;       ///< How many times in a row it may do so.
  float spread_seconds = 1.0F;  ///< Before it does.

  std::int32_t ticks = 0;  ///< Its age.
  StableId owner = 0;
};

/// For the whole simulation, on any entity. Of several, that with the lowest id counts.
struct CombatRules {
  float crash_damage = 0.0F;        ///< Points for a vehicle's hit at 10 m/s more than is harmless.
  float harmless_speed = 5.0F;      ///< Metres a second.
  float run_over_damage = 9.0F;     ///< Points for each metre a second.
  std::int32_t blasts_a_tick = 0;   ///< More wait for their turn. Zero is no limit.
  std::int32_t most_hazards = 200;  ///< With this many, none spreads.
};

void add_combat_components(Scene& scene);

[[nodiscard]] CombatRules rules_of(const Scene& scene);

}  // namespace sprawl
