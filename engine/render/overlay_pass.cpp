#include "render/overlay_pass.hpp"

namespace sprawl {
namespace {

/// The twin of the block in shaders/overlay.glsl.
struct OverlayConstants {
  VkDeviceAddress quads = 0;
  VkDeviceAddress texels = 0;
  Vec2 picture_size{};
  Vec2 clip_centre{};
  Vec2 clip_half_size{};
  float clip_radius = 0.0F;
  IVec2 bitmap_size{};
};

}  // namespace

OverlayPass::OverlayPass(const gpu::Device& device, const gpu::Bindings& bindings, VkFormat format)
    : device_(device),
      bindings_(bindings),
      pipeline_(gpu::make_pipeline(bindings, {.vertex_shader = "overlay.vert",
                                              .fragment_shader = "overlay.frag",
                                              .colour_format = format,
                                              .blend = true})) {}

void OverlayPass::upload(gpu::Recording& recording, const Overlay& overlay) {
  for (auto entry = bitmaps_.begin(); entry != bitmaps_.end();) {
    if (entry->second.source.expired()) {
      recording.retire(std::move(entry->second.texels));
      entry = bitmaps_.erase(entry);
    } else {
      ++entry;
    }
  }
  bool uploaded = false;
  for (const OverlayBatch& batch : overlay.batches) {
    if (!batch.bitmap) {
      continue;
    }
    const auto [entry, added] = bitmaps_.try_emplace(batch.bitmap.get());
    Resident& resident = entry->second;
    if (added || resident.version != batch.bitmap->version) {
      const std::size_t words = (batch.bitmap->texels.size() + 3) / 4;
      recording.retire(std::move(resident.texels));
      resident = {batch.bitmap, batch.bitmap->version, {device_, words * 4, gpu::Memory::device}};
      recording.upload(recording.scratch_with(batch.bitmap->texels), resident.texels, 0);
      uploaded = true;
    }
  }
  if (uploaded) {
    recording.barrier(VK_PIPELINE_STAGE_2_COPY_BIT, VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT);
  }
}

void OverlayPass::draw(gpu::Recording& recording, const Overlay& overlay,
                       IVec2 picture_size) const {
  VkDeviceAddress quads = recording.scratch_with(overlay.quads).address;
  const PixelBox picture{{}, picture_size};
  recording.bind(pipeline_);
  for (const OverlayBatch& batch : overlay.batches) {
    const OverlayClip& clip = batch.clip;
    const IVec2 corner = picture.nearest(clip.box.min);
    const glm::uvec2 size = glm::max(IVec2(picture.nearest(clip.box.max)) - corner, 0);
    const VkRect2D scissor{{corner.x, corner.y}, {size.x, size.y}};
    vkCmdSetScissor(recording.commands(), 0, 1, &scissor);
    bindings_.push(
        recording,
        OverlayConstants{quads, batch.bitmap ? bitmaps_.at(batch.bitmap.get()).texels.address() : 0,
                         picture.max, clip.rounded.centre(), clip.rounded.size() / 2.0F,
                         clip.radius, batch.bitmap ? batch.bitmap->size : IVec2()});
    recording.draw(6 * batch.quads);  // The software driver is slow with small instances.
    quads += batch.quads * sizeof(OverlayQuad);
  }
}

}  // namespace sprawl
