// Holds frames to a budget, by trading detail for triangles and pixels for time. It needs no GPU.
#pragma once

#include "render/quality.hpp"

namespace sprawl {

class Governor {
 public:
  /// With a budget of triangles, the first frame has `first_detail`.
  explicit Governor(const FrameBudget& budget, float first_detail = 1.0F)
      : budget_(budget), detail_(budget.triangles > 0 ? first_detail : 1.0F) {}

  /// Multiplies the distances out to which things have their detail; at most 1.
  [[nodiscard]] float detail() const { return detail_; }
  /// The size at which to shade a picture, which is then stretched to its own.
  [[nodiscard]] IVec2 shaded_size(IVec2 picture) const;

  /// Takes the triangles of a finished frame that was drawn with `detail`. Returns whether it was
  /// over the budget, and the next will have less.
  bool take_triangles(std::uint32_t triangles, float detail);
  /// Takes the time of a finished frame of a window that has `picture` pixels.
  void take_time(float milliseconds, IVec2 picture);

 private:
  FrameBudget budget_;
  float detail_;
  int pixel_steps_ = 0;  ///< Above the fewest pixels.
  int frames_timed_ = 0;
  float milliseconds_ = 0.0F;  ///< Of those frames together.
};

}  // namespace sprawl
