// The bone matrices and morph weights that a renderer skins with. They are worked out for a frame
// and a camera, and nothing in the simulation reads them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

struct Posture {
  std::vector<Mat4> bones;  ///< One for each of the rig's, into the space of the animator's entity.
  std::vector<float> morph_weights;
  std::uint64_t revision = 0;  ///< Rises when it changes. No two postures of a scene share one.
};

struct PostureFrame {
  float fraction = 1.0F;       ///< As for `Transforms::between_ticks`.
  std::optional<Vec3> viewer;  ///< Relative to the scene's origin. With none, all count as near.
  /// Metres. Each further such distance adds a tick to the time between an animator's updates.
  float full_rate_distance = 40.0F;
  int longest_interval = 12;  ///< Ticks.
};

/// Call it once a frame, between ticks. Returns the animators whose posture has changed, which are
/// valid until the next call. A scene without animation has none.
std::span<const Entity> update_postures(Scene& scene, const PostureFrame& frame = {});

/// Of `animator_of(entity)`, as of the last update. Null if there is none, or its rig is
/// unreadable.
[[nodiscard]] const Posture* posture_of(const Scene& scene, Entity entity);

/// Has the next update work out every posture again, whatever its distance.
void restart_postures(Scene& scene);

}  // namespace sprawl
