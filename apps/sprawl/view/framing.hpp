// Finds where a model's vertices go during a clip, and the nearest eye that sees them all.
#pragma once

#include <span>
#include <vector>

#include "assets/art_source.hpp"
#include "assets/prefab.hpp"
#include "assets/rig.hpp"

namespace sprawl {

/// The prefab's vertices at many moments of `clip`, or at rest if that is null. `rig` is empty for
/// a model that has none.
[[nodiscard]] Result<std::vector<Vec3>> swept_points(const ArtSource& art, const Prefab& prefab,
                                                     const Rig& rig, const Clip* clip);

/// The eye looks along -Z. `spread` is the tangents of half its field of view, across and up.
[[nodiscard]] Vec3 nearest_eye(std::span<const Vec3> points, Vec2 spread);

}  // namespace sprawl
