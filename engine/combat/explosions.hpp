// Fuses, and the blasts at their ends.
#pragma once

#include "combat/components.hpp"

namespace sprawl {

/// Lights the entity's `Explosive` with that many seconds. If it is lit already, it keeps its
/// owner and the shorter fuse.
void light(Scene& scene, Entity entity, StableId owner, float seconds);

/// Lights an `Explosive` that is sensitive and has no `Health`. Does nothing to any other entity.
void set_off(Scene& scene, Entity entity, StableId owner);

void add_explosions(Scene& scene);

}  // namespace sprawl
