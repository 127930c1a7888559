// Makes the picture: tone maps the radiance, then draws the overlay on top.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/overlay_pass.hpp"
#include "render/targets.hpp"

namespace sprawl {

class OutputPass {
 public:
  OutputPass(const gpu::Device& device, const gpu::Bindings& bindings, VkFormat format);

  /// `overlay` may be null. `occluded` says whether the occlusion pass has run.
  void record(gpu::Recording& recording, Targets& targets, gpu::Image& picture, bool occluded,
              const Overlay* overlay);

 private:
  const gpu::Bindings& bindings_;
  gpu::Pipeline tone_map_;
  gpu::Pipeline smooth_;
  OverlayPass overlay_;
};

}  // namespace sprawl
