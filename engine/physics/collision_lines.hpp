// The shapes of bodies and triggers as lines, for debug render.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

class Scene;

enum class LineKind : std::uint8_t { fixed, asleep, awake, trigger };

struct CollisionLine {
  Vec3 from{};
  Vec3 to{};
  LineKind kind = LineKind::fixed;
};

/// Of the entities' bodies and triggers whose bounds come within `radius` of `centre`, as of the
/// last tick. The map's own ground, roads and buildings are left out. Positions are the scene's.
[[nodiscard]] std::vector<CollisionLine> collision_lines(const Scene& scene, const Vec3& centre,
                                                         float radius);

}  // namespace sprawl
