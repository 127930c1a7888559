// The views of a frame: the camera's, then one for each shadow cascade. All take positions relative
// to the eye, so that floats are as exact at the world's edge as at its centre.
#pragma once

#include <array>
#include <cstdint>

#include "render/camera.hpp"
#include "render/quality.hpp"

namespace sprawl {

inline constexpr int most_views = 1 + most_cascades;

struct Frustum {
  Mat4 to_clip{1.0F};            ///< Depth is reversed, and +Y is down.
  std::array<Vec4, 6> planes{};  ///< A point is inside where `dot(xyz, point) + w` is positive.
  float texel = 0.0F;            ///< Metres; of a cascade.
};

class Views {
 public:
  Views(const Camera& camera, IVec2 size);

  /// Cascades keep their size as the camera turns, and move by whole texels, so shadows hold still.
  /// `altitude` is the eye's, above the ground. `detail` multiplies the coarsest one's reach.
  void add_cascades(const ShadowSettings& settings, const Vec3& to_light, float altitude,
                    float detail = 1.0F);

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const DVec3& eye() const { return camera_.position; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] const Frustum& operator[](int index) const { return views_[index]; }
  /// Half the picture's width and height, one metre ahead.
  [[nodiscard]] Vec2 half_extent() const { return half_extent_; }
  /// Metres from the eye at which shadows end.
  [[nodiscard]] float shadow_distance() const { return shadow_distance_; }

  /// From the eye to a point in the world.
  [[nodiscard]] Vec3 offset_of(const DVec2& point) const { return at_height(point, 0.0) - eye(); }

  /// One bit for each view that may see `box`, which is relative to `offset`.
  [[nodiscard]] std::uint32_t seeing(const Box& box, const Vec3& offset) const;

 private:
  [[nodiscard]] Frustum cascade(float distance, int resolution, const Vec3& to_light) const;

  Camera camera_;
  Vec2 half_extent_{};
  std::array<Frustum, most_views> views_;
  int count_ = 1;
  float shadow_distance_ = 0.0F;
};

}  // namespace sprawl
