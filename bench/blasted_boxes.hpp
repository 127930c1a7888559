// The boxes of the `bodies` workload, whose worst step in raw Jolt is the peer of `explode-all`.
#pragma once

#include <vector>

#include "physics/physics_world.hpp"

namespace sprawl::bench {

inline constexpr int blasted_steps = 300;

/// A square of boxes on the ground, flying up and away from its middle at seeded speeds, so that
/// they hit each other as well as the ground.
[[nodiscard]] std::vector<BoxBody> blasted_boxes(std::size_t count);

}  // namespace sprawl::bench
