// Makes the picture: tone maps the radiance, then draws the overlay on top.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/overlay.hpp"
#include "render/targets.hpp"

namespace sprawl {

class OutputPass {
 public:
  OutputPass(const gpu::Device& device, const gpu::Bindings& bindings, VkFormat format);

  /// `overlay` may be null. `occluded` says whether the occlusion pass has run.
  void record(gpu::Recording& recording, Targets& targets, gpu::Image& picture, bool occluded,
              const Overlay* overlay);

  [[nodiscard]] const gpu::Image& atlas() const { return atlas_; }

 private:
  void upload_atlas(gpu::Recording& recording, const Overlay& overlay);

  const gpu::Bindings& bindings_;
  gpu::Pipeline tone_map_;
  gpu::Pipeline smooth_;
  gpu::Pipeline overlay_;
  gpu::Image atlas_;
  std::uint64_t atlas_version_ = 0;
};

}  // namespace sprawl
