// Sends projectiles on their way, from weapons and from hands.
#pragma once

#include <optional>
#include <string>

#include "combat/components.hpp"
#include "core/error.hpp"

namespace sprawl {

/// A projectile has been fired or thrown.
struct Fired {
  StableId projectile = 0;
  std::string name;
  StableId weapon = 0;  ///< Or the thrower.
  StableId owner = 0;
  DVec3 position{};  ///< World metres.
  Vec3 velocity{};
};

/// The first `Weapon` at or under the entity that is not switched off, and is no rider's.
/// `no_entity` if there is none.
[[nodiscard]] Entity weapon_of(const Scene& scene, Entity entity);

/// Who is credited with what the entity does: the person that it is part of, or else the driver of
/// its vehicle, or else its root.
[[nodiscard]] StableId agent_of(const Scene& scene, Entity entity);

/// The direction in which the weapon hits a point of the scene, allowing for the drop.
[[nodiscard]] Result<Vec3> aim_for(Scene& scene, Entity weapon, const Vec3& point);

/// At a point of the scene, or else along its holder's aim or its muzzle. Gives the projectile, or
/// `no_entity` if the weapon is reloading, empty or part of a wreck.
[[nodiscard]] Result<Entity> fire(Scene& scene, Entity weapon, std::optional<Vec3> point = {});

/// Makes a projectile to throw. It is an error if the prefab has no `Projectile` on its root.
[[nodiscard]] Result<Entity> make_projectile(Scene& scene, const std::string& prefab);

/// From the thrower's hand, to land at a point of the scene, or else along its aim.
[[nodiscard]] Result<> throw_projectile(Scene& scene, Entity thrower, Entity projectile,
                                        std::optional<Vec3> point = {});

void add_weapons(Scene& scene);

}  // namespace sprawl
