#include "render/particle_pass.hpp"

#include "effects/sprites.hpp"

namespace sprawl {
namespace {

constexpr int billows_side = 256;  ///< Texels; the twin of that in shaders/billows.frag.
constexpr VkFormat billows_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr int smoke_map_side = 384;  ///< Likewise in shaders/smoke_shadow.vert.
constexpr VkFormat smoke_map_format = VK_FORMAT_R16G16_SFLOAT;
constexpr VkImageUsageFlags drawn_and_read =
    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

}  // namespace

ParticlePass::ParticlePass(const gpu::Device& device, const gpu::Bindings& bindings)
    : bindings_(bindings),
      billows_(device, {IVec2(billows_side), billows_format, drawn_and_read}),
      smoke_map_(device, {IVec2(smoke_map_side), smoke_map_format, drawn_and_read}),
      make_billows_(
          gpu::make_pipeline(bindings, {"screen.vert", "billows.frag", {}, billows_format})),
      casters_(gpu::make_pipeline(bindings, {.vertex_shader = "smoke_shadow.vert",
                                             .fragment_shader = "smoke_shadow.frag",
                                             .colour_format = smoke_map_format,
                                             .blend = true,
                                             .premultiplied = true})),
      sprites_(gpu::make_pipeline(bindings, {.vertex_shader = "particle.vert",
                                             .fragment_shader = "particle.frag",
                                             .colour_format = radiance_format,
                                             .blend = true,
                                             .premultiplied = true})) {}

void ParticlePass::record_shadows(gpu::Recording& recording, const ParticlePicture* picture) {
  if (picture == nullptr || picture->casters.empty()) {
    return;
  }
  const VkClearAttachment clear{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT};
  const VkClearRect whole{{{}, {smoke_map_side, smoke_map_side}}, 0, 1};
  recording.begin_rendering({&smoke_map_});
  vkCmdClearAttachments(recording.commands(), 1, &clear, 1, &whole);
  recording.bind(casters_);
  bindings_.push(recording, recording.scratch_with(picture->casters).address);
  recording.draw(6 * picture->casters.size());
  recording.end_rendering();
  smoke_map_.use_as(recording.commands(), gpu::Use::sampled);
  recording.end_pass("smoke shadows");
}

void ParticlePass::record(gpu::Recording& recording, Targets& targets,
                          const ParticlePicture* picture) {
  if (picture == nullptr || picture->sprites.empty()) {
    return;
  }
  if (!std::exchange(has_billows_, true)) {
    recording.begin_rendering({&billows_});
    recording.bind(make_billows_);
    recording.draw(3);
    recording.end_rendering();
    billows_.use_as(recording.commands(), gpu::Use::sampled);
  }
  // The shader reads the depth itself, so that a sprite fades where it meets a surface.
  recording.begin_rendering({.colour = &targets.radiance, .keep_colour = true});
  recording.bind(sprites_);
  bindings_.push(recording, recording.scratch_with(picture->sprites).address);
  recording.draw(6 * picture->sprites.size());
  recording.end_rendering();
  targets.radiance.use_as(recording.commands(), gpu::Use::sampled);
  recording.end_pass("particles");
}

}  // namespace sprawl
