// Fuses, and the blasts at their ends.
#pragma once

#include "combat/components.hpp"

namespace sprawl {

/// Ticks after very many blasts, theirs included, that are too full for clearing up.
inline constexpr int pause_after_blasts = 3;

/// Lights the entity's `Explosive` with that many seconds. If it is lit already, it keeps its
/// owner and the shorter fuse.
void light(Scene& scene, Entity entity, StableId owner, float seconds);

/// The nearest `Explosive` at or above it, if that is sensitive and has no `Health`; or
/// `no_entity`.
[[nodiscard]] Entity sensitive_charge(const Scene& scene, Entity entity);

/// Lights its `sensitive_charge`, if it has one.
void set_off(Scene& scene, Entity entity, StableId owner);

void add_explosions(Scene& scene);

}  // namespace sprawl
