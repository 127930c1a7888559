// The farthest depth in each block of the picture, at every scale. It is made in the middle of the
// colour pass, from what has been drawn so far.
#pragma once

#include "render/pass.hpp"

namespace sprawl {

class DepthPyramid {
 public:
  explicit DepthPyramid(const PassSetup& setup);

  /// `size` is that of the depth. The GPU is idle.
  void resize(IVec2 size);
  /// Puts the depth's samples where `build` reads them.
  static void prepare(FrameState& state);
  /// Nothing may be rendering. A compute barrier must follow.
  void build(FrameState& state) const;

  /// See shaders/depth_pyramid.glsl for its layout.
  [[nodiscard]] VkDeviceAddress address() const { return levels_.address(); }

 private:
  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  gpu::Pipeline read_;
  gpu::Pipeline halve_;
  gpu::Buffer levels_;
};

}  // namespace sprawl
