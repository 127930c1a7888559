#include "render/output_pass.hpp"

namespace sprawl {
namespace {

gpu::VertexStream quad_stream() {
  return {sizeof(OverlayQuad),
          VK_VERTEX_INPUT_RATE_INSTANCE,
          {{VK_FORMAT_R32G32_SFLOAT, offsetof(OverlayQuad, corner)},
           {VK_FORMAT_R32G32_SFLOAT, offsetof(OverlayQuad, size)},
           {VK_FORMAT_R32G32_SFLOAT, offsetof(OverlayQuad, texel)},
           {VK_FORMAT_R8G8B8A8_UNORM, offsetof(OverlayQuad, colour)}}};
}

}  // namespace

OutputPass::OutputPass(const gpu::Device& device, const gpu::Bindings& bindings, VkFormat format)
    : bindings_(bindings),
      tone_map_(gpu::make_pipeline(bindings, {"screen.vert", "tone_map.frag", {}, format})),
      smooth_(gpu::make_pipeline(bindings, {"screen.vert", "smooth_edges.frag", {}, format})),
      overlay_(gpu::make_pipeline(bindings, {.vertex_shader = "overlay.vert",
                                             .fragment_shader = "overlay.frag",
                                             .streams = {quad_stream()},
                                             .colour_format = format,
                                             .blend = true})),
      atlas_(device, {IVec2(overlay_atlas_side), VK_FORMAT_R8_UNORM}) {}

void OutputPass::upload_atlas(gpu::Recording& recording, const Overlay& overlay) {
  if (std::exchange(atlas_version_, overlay.atlas_version) != overlay.atlas_version &&
      !overlay.atlas.empty()) {
    recording.upload(recording.scratch_with(overlay.atlas), atlas_, {},
                     IVec2(overlay_atlas_side, overlay.atlas.size() / overlay_atlas_side));
  }
  atlas_.use_as(recording.commands(), gpu::Use::sampled);
}

void OutputPass::record(gpu::Recording& recording, Targets& targets, gpu::Image& picture,
                        bool occluded, const Overlay* overlay) {
  const bool overlaid = overlay != nullptr && !overlay->quads.empty();
  if (overlaid) {
    upload_atlas(recording, *overlay);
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
    const gpu::Scratch quads = recording.scratch_with(overlay->quads);
    recording.bind(overlay_);
    recording.bind_vertices(0, quads.buffer, quads.offset);
    bindings_.push(recording, Vec2(picture.size()));
    recording.draw(6, overlay->quads.size());
  }
  recording.end_rendering();
  recording.end_pass("output");
}

}  // namespace sprawl
