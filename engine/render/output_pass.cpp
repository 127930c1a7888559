#include "render/output_pass.hpp"

namespace sprawl {

OutputPass::OutputPass(const gpu::Device& device, const gpu::Bindings& bindings, VkFormat format)
    : bindings_(bindings),
      tone_map_(gpu::make_pipeline(bindings, {"screen.vert", "tone_map.frag", {}, format})),
      smooth_(gpu::make_pipeline(bindings, {"screen.vert", "smooth_edges.frag", {}, format})),
      overlay_(device, bindings, format) {}

void OutputPass::record(gpu::Recording& recording, Targets& targets, gpu::Image& picture,
                        bool occluded, const Overlay* overlay) {
  const bool overlaid = overlay != nullptr && !overlay->quads.empty();
  if (overlaid) {
    overlay_.upload(recording, *overlay);
  }
  const bool stretched = targets.radiance.size() != picture.size();
  gpu::Image* stage = stretched || !targets.multisampled ? &targets.toned : &picture;
  recording.begin_rendering({stage});
  recording.bind(tone_map_);
  bindings_.push(recording, VkBool32{occluded});
  recording.draw(3);
  if (!targets.multisampled) {
    recording.end_rendering();
    stage->use_as(recording.commands(), gpu::Use::sampled);
    stage = stretched ? &targets.smoothed : &picture;
    recording.begin_rendering({stage});
    recording.bind(smooth_);
    recording.draw(3);
  }
  if (stretched) {
    recording.end_rendering();
    recording.stretch(*stage, picture);
    recording.begin_rendering({.colour = &picture, .keep_colour = true});
  }
  if (overlaid) {
    overlay_.draw(recording, *overlay, picture.size());
  }
  recording.end_rendering();
  recording.end_pass("output");
}

}  // namespace sprawl
