// What lies in a projectile's way, and how to aim one.
#pragma once

#include <optional>

#include "combat/armour.hpp"
#include "physics/physics_world.hpp"

namespace sprawl {

struct Obstacle {
  Vec3 stop{};            ///< Where the projectile's centre has got to, just clear of it.
  float fraction = 0.0F;  ///< Of the path.
  Vec3 point{};
  Vec3 normal{};
  Hit surface = Hit::object;
  Entity entity = no_entity;  ///< None for the map.
  BodyId body = BodyId::none;
  bool fixed = false;
  Vec3 velocity{};
  std::optional<PlateHit> plate;  ///< Only for a projectile that stops.
};

/// Sweeps the whole path, so nothing is too thin for any speed.
[[nodiscard]] std::optional<Obstacle> first_obstacle(const Scene& scene, Entity entity,
                                                     const Projectile& shot, const Vec3& start,
                                                     const Vec3& path);

/// Metres a second squared.
[[nodiscard]] float gravity_of(const Scene& scene);

/// The direction of the flatter arc through `offset`, or of the longest if that is out of range.
/// It allows for gravity, but not for drag or thrust.
[[nodiscard]] Vec3 flat_arc(const Vec3& offset, float speed, float gravity);

/// The velocity of an easy throw through `offset`, no faster than `most_speed`.
[[nodiscard]] Vec3 easy_arc(const Vec3& offset, float most_speed, float gravity);

/// Turns -Z to a direction of unit length.
[[nodiscard]] Quat facing(const Vec3& direction);

}  // namespace sprawl
