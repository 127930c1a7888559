// Finds, from the depth, how much of the sky nearby things hide from each pixel.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/targets.hpp"

namespace sprawl {

class OcclusionPass {
 public:
  explicit OcclusionPass(const gpu::Bindings& bindings);

  void record(gpu::Recording& recording, Targets& targets) const;

 private:
  gpu::Pipeline gather_;
  gpu::Pipeline blur_;
};

}  // namespace sprawl
