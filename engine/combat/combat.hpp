// Damage and explosions as other rooms see them: what they may call, and the events that they hear.
// Call these from closers and scripts. An owner is the stable id of whoever is credited, or zero.
#pragma once

#include <cstdint>

#include "core/hash.hpp"
#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// Files hold these by name.
enum class Harm : std::uint8_t { blast, shot, fire, gas, crash, other };

struct Explosion {
  DVec3 position{};       ///< World metres.
  float radius = 8.0F;    ///< Metres at which it has faded to nothing.
  float damage = 500.0F;  ///< Points, at the centre.
  float push = 9.0F;      ///< Metres a second, at the centre, for what is no heavier than a car.
  StableId owner = 0;
  StableId source = 0;  ///< What has blown up.
};

struct Damaged {
  StableId entity = 0;
  float points = 0.0F;  ///< Lost.
  Harm cause = Harm::other;
  StableId attacker = 0;
  DVec3 position{};  ///< World metres, of the entity.
};

/// A thing is wrecked, or a person is dead. The entity stays.
struct Destroyed : Damaged {};

/// People should get out of this circle.
struct Danger {
  DVec3 position{};     ///< World metres.
  float radius = 0.0F;  ///< Metres.
};

/// It goes off in the coming `update` phase, unless the game limits the blasts of a tick.
void explode(Scene& scene, const Explosion& explosion);

/// Takes points from the nearest `Health` at or above the entity, whatever its armour. Returns how
/// many it has lost.
float damage(Scene& scene, Entity entity, float points, Harm cause = Harm::other,
             StableId attacker = 0);

/// Registers the room's components and closers. The scene needs physics and sector lists first.
void add_combat(Scene& scene);

}  // namespace sprawl
