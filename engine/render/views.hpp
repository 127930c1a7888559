// The views of a frame: the camera's, one for each shadow cascade, then one from straight above.
// All take positions relative to the eye, so that floats are as exact at the world's edge as at its
// centre.
#pragma once

#include <array>
#include <cstdint>

#include "render/camera.hpp"
#include "render/quality.hpp"

namespace sprawl {

inline constexpr int most_views = 2 + most_cascades;
inline constexpr int overhead_resolution = 1024;  ///< Texels along a side.

struct Frustum {
  Mat4 to_clip{1.0F};            ///< Depth is reversed, and +Y is down.
  std::array<Vec4, 6> planes{};  ///< A point is inside where `dot(xyz, point) + w` is positive.
  float texel = 0.0F;            ///< Metres; of any view but the camera's.
};

/// A corner of each cascade's texels. While the light stands still, any corner does as well as
/// another. When it turns, the texels turn about one by the eye, so that near edges do not crawl.
struct ShadowGrids {
  Vec3 to_light{};
  std::array<DVec3, most_cascades> corners{};
};

class Views {
 public:
  Views(const Camera& camera, IVec2 size);

  /// Cascades keep their size as the camera turns, and move by whole texels, so shadows hold still.
  /// `altitude` is the eye's, above the ground. `detail` multiplies the coarsest one's reach.
  void add_cascades(const ShadowSettings& settings, const Vec3& to_light, float altitude,
                    float detail = 1.0F, ShadowGrids* grids = nullptr);
  /// Looks straight down on all that stands round the eye. It follows the cascades.
  void add_overhead(float altitude);

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const DVec3& eye() const { return camera_.position; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int cascades() const { return cascades_; }
  /// The number of the view from above, or zero if there is none.
  [[nodiscard]] int overhead() const { return count_ > cascades_ + 1 ? count_ - 1 : 0; }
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
  /// Round `centre`, with a corner of its texels at `corner`.
  [[nodiscard]] Frustum parallel_view(const Vec3& centre, float radius, int resolution,
                                      const Vec3& to_viewer, const DVec3& corner) const;

  Camera camera_;
  Vec2 half_extent_{};
  std::array<Frustum, most_views> views_;
  int count_ = 1;
  int cascades_ = 0;
  float shadow_distance_ = 0.0F;
};

}  // namespace sprawl
