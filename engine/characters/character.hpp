// People: what they can do, what they want to do, and what befalls them. See docs/characters.md.
#pragma once

#include <string>
#include <string_view>

#include "physics/queries.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;
struct Player;

enum class Footing : std::uint8_t { standing, airborne, swimming, climbing, seated, down, rising };

/// Makes an entity a person, with its origin between its feet and its face to -Z. Any field may be
/// written in place. It is in the sector list of pedestrians unless it is seated.
struct Character {
  // Metres a second.
  float walk_speed = 1.6F;
  float run_speed = 4.2F;
  float sprint_speed = 6.8F;
  float swim_speed = 1.7F;
  float acceleration = 22.0F;  ///< Metres a second squared, on the ground.
  // Metres.
  float jump_height = 1.0F;
  float step_height = 0.4F;
  float climb_height = 3.0F;  ///< Of a bank above the water.
  float reach = 2.5F;         ///< To the side of a vehicle that a player enters.
  float height = 1.8F;
  float radius = 0.3F;
  float steepest = 48.0F;  ///< Degrees.
  float mass = 75.0F;      ///< Kilograms.
  // Metres a second at which the clips "walk" and "run" cover the ground.
  float walk_pace = 1.4F;
  float run_pace = 4.0F;
  std::string clips;  ///< "walk=Walking_A, ..." for a model whose clips have other names.

  // Intents, on the world's axes. They stand until changed, and a player's input overwrites them.
  Vec3 wanted_velocity{};  ///< Only its level part counts, up to `sprint_speed`.
  Vec3 facing{};           ///< Zero faces the way it goes.
  Vec3 aim{};              ///< Zero is straight ahead.
  bool aiming = false;     ///< It faces along `aim` and raises its arms.
  bool jump = false;       ///< Cleared in the next tick.
  bool dead = false;       ///< It falls, and stays down.

  // Reports, which are also what it goes on from.
  Footing stance = Footing::standing;
  Vec3 velocity{};
  Vec3 stride{};           ///< The velocity that its legs try for, over the ground.
  std::int32_t ticks = 0;  ///< In a stance that ends by itself.
  bool limp = false;       ///< It is down as a ragdoll.
};

/// A resource.
struct CharacterSettings {
  float ragdoll_reach = 60.0F;  ///< Metres from a player.
  int most_ragdolls = 16;
  // Metres a second.
  float felling_speed = 2.0F;    ///< Of a vehicle towards a person.
  float boarding_speed = 8.0F;   ///< Of a vehicle that a player can still get into.
  float hard_landing = 11.0F;    ///< A fall of 6 m.
  float tumbling_speed = 5.0F;   ///< Of a vehicle that someone leaves.
  float unseating_speed = 9.0F;  ///< Of a crash that throws a rider from an open seat.
};

/// A vehicle or another heavy body has knocked a person down. Sent at the end of the physics phase.
struct RunOver {
  Entity person = no_entity;
  Entity vehicle = no_entity;
  float speed = 0.0F;  ///< Metres a second at which they met.
};

/// A person has hit the ground harder than `CharacterSettings::hard_landing`.
struct HardLanding {
  Entity person = no_entity;
  float speed = 0.0F;
};

/// Throws a person over, by an impulse in newton seconds, and removes `Guided`. It gets up again
/// unless it is dead. Does nothing to what is no person, or sits in a seat that is not open.
void knock_down(Scene& scene, Entity person, const Vec3& impulse);

/// Plays a clip once on the upper body, such as "throw", while the legs go on.
void play_gesture(Scene& scene, Entity person, std::string_view clip);

/// Whether it is one of those that a person plays unbidden, such as "walk".
[[nodiscard]] bool is_own_clip(const Character& character, std::string_view clip);

/// The player's body if that is a person, or else its driver, or `no_entity`.
[[nodiscard]] Entity character_of(const Scene& scene, const Player& player);

/// Where a person aims, of unit length.
[[nodiscard]] Vec3 aim_of(const Scene& scene, Entity person);

/// The capsule that rays meet, whose owner is the person, as is that of each part of a ragdoll.
/// None while it is seated or down.
[[nodiscard]] BodyId capsule_of(const Scene& scene, Entity person);

/// Needs `add_physics`, `add_animation` and `add_vehicles`. Its work is in closers: entering and
/// leaving after `input`, walking after `control`, and blows and clips after `physics`.
void add_characters(Scene& scene);

}  // namespace sprawl
