// How a breakable is found and broken, for blasts.
#pragma once

#include "combat/breakables.hpp"
#include "physics/scenery.hpp"

namespace sprawl {

/// On a `Breakable` that has broken together with very many others, until it is cleared away.
struct Shattered {
  std::int32_t ticks = 0;  ///< Left to wait.
  Vec3 push{};             ///< Metres a second, with which it will burst.
};

/// The breakable at or above a listed entity, or `no_entity`. One that holds a player is spared.
[[nodiscard]] Entity breakable_of(const Scene& scene, Entity entity);

/// Null if it cannot break, or has broken.
[[nodiscard]] const Breakable* breakable_of(Scene& scene, const Fixture& fixture);

/// Does nothing to one that cannot break, or has broken. A push is in metres a second.
void uproot(Scene& scene, const Fixture& fixture, const Vec3& push);

/// With ticks to `wait`, it is `Shattered` for that long, and then bursts in silence.
void break_entity(Scene& scene, Entity entity, const Box& bounds, const Vec3& push, int wait = 0);

}  // namespace sprawl
