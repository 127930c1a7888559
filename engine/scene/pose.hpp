// A position, a rotation and a uniform scale. Unlike matrices, these compose without shear and
// fit in half a cache line.
#pragma once

#include "core/math.hpp"

namespace sprawl {

struct Pose {
  Vec3 position{};
  Quat rotation = no_rotation;  ///< Of unit length.
  float scale = 1.0F;           ///< Above zero.

  /// Scales, rotates, then moves.
  [[nodiscard]] Vec3 apply(const Vec3& point) const {
    return position + rotation * (point * scale);
  }
  [[nodiscard]] Vec3 forward() const { return rotation * Vec3(0.0F, 0.0F, -1.0F); }
  [[nodiscard]] Vec3 up() const { return rotation * Vec3(0.0F, 1.0F, 0.0F); }
  bool operator==(const Pose&) const = default;
};
static_assert(sizeof(Pose) == 32);

/// Whether it is finite, with a rotation of unit length and a scale above zero.
[[nodiscard]] bool is_sound(const Pose& pose);

/// Where `child`, given relative to `parent`, is in the space that `parent` is given in.
[[nodiscard]] Pose compose(const Pose& parent, const Pose& child);

[[nodiscard]] Pose inverse(const Pose& pose);

/// `from` at 0 and `to` at 1, turning the shorter way.
[[nodiscard]] Pose blend(const Pose& from, const Pose& to, float fraction);

}  // namespace sprawl
