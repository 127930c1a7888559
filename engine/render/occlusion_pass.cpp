#include "render/occlusion_pass.hpp"

namespace sprawl {

OcclusionPass::OcclusionPass(const gpu::Bindings& bindings)
    : gather_(
          gpu::make_pipeline(bindings, {"screen.vert", "occlusion.frag", {}, occlusion_format})),
      blur_(gpu::make_pipeline(bindings,
                               {"screen.vert", "occlusion_blur.frag", {}, occlusion_format})) {}

void OcclusionPass::record(gpu::Recording& recording, Targets& targets) const {
  const auto fill = [&](gpu::Image& image, const gpu::Pipeline& pipeline) {
    recording.begin_rendering({&image});
    recording.bind(pipeline);
    recording.draw(3);
    recording.end_rendering();
    image.use_as(recording.commands(), gpu::Use::sampled);
  };
  fill(targets.noisy_occlusion, gather_);
  fill(targets.occlusion, blur_);
  recording.end_pass("occlusion");
}

}  // namespace sprawl
