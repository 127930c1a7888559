// From intact through damaged and burning to wrecked.
#pragma once

#include "combat/components.hpp"

namespace sprawl {

/// Takes the rest of its points at once. It must have a `Health`.
void wreck(Scene& scene, Entity entity);

[[nodiscard]] bool is_wrecked(const Scene& scene, Entity entity);

/// Whether it is a wreck whose time is up, and that only waits to be removed.
[[nodiscard]] bool is_leaving(const Scene& scene, Entity entity);

void add_health(Scene& scene);

}  // namespace sprawl
