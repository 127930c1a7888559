// Who can see what.
#pragma once

#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// "sprawl.sight". Whatever has none sees, and is seen, by these defaults.
struct Sight {
  float range = 150.0F;          ///< Metres.
  float field_of_view = 360.0F;  ///< Degrees from left to right, round the way that it faces.
  float eye_height = 0.0F;       ///< Metres. Zero is near the top of its body.
  float camouflage = 0.0F;       ///< The share by which it shortens the range of others.
};

/// The ground, buildings, vehicles and fixed or heavy things block the view. People do not, nor do
/// the watcher and what it rides in. `point` is in world metres.
[[nodiscard]] bool can_see(Scene& scene, Entity watcher, const DVec3& point);
/// Whether it sees the middle or the top of the target, or of what that rides in.
[[nodiscard]] bool can_see(Scene& scene, Entity watcher, Entity target);

void add_sight(Scene& scene);

}  // namespace sprawl
