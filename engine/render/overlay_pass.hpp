// Draws the overlay's quads, and keeps their bitmaps on the GPU for as long as those live.
#pragma once

#include <map>

#include "gpu/pipeline.hpp"
#include "render/overlay.hpp"

namespace sprawl {

class OverlayPass {
 public:
  OverlayPass(const gpu::Device& device, const gpu::Bindings& bindings, VkFormat format);

  /// Comes before rendering begins.
  void upload(gpu::Recording& recording, const Overlay& overlay);
  void draw(gpu::Recording& recording, const Overlay& overlay, IVec2 picture_size) const;

 private:
  /// A buffer, not an image: it needs no descriptor, and the shader filters within a sprite's cell.
  struct Resident {
    std::weak_ptr<const Bitmap> source;
    std::uint64_t version = 0;
    gpu::Buffer texels;
  };

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  gpu::Pipeline pipeline_;
  std::map<const Bitmap*, Resident> bitmaps_;
};

}  // namespace sprawl
