// Which plate a shot meets.
#pragma once

#include <optional>

#include "combat/components.hpp"

namespace sprawl {

struct PlateHit {
  Entity node = no_entity;  ///< That has the `Armour`.
  float thickness = 0.0F;   ///< Millimetres.
  Vec3 normal{};            ///< Of the plate, with its slope.
  float distance = 0.0F;    ///< Metres along the ray.
};

/// The first box of armour at or under `target` that a ray enters within `length` metres.
[[nodiscard]] std::optional<PlateHit> first_plate(const Scene& scene, Entity target,
                                                  const Vec3& start, const Vec3& direction,
                                                  float length);

/// The plate of the entity's own `Armour` that lies behind a surface of its body.
[[nodiscard]] PlateHit plate_behind(const Scene& scene, Entity entity, const Vec3& normal);

}  // namespace sprawl
