#include "render/particle_pass.hpp"

#include "effects/sprites.hpp"

namespace sprawl {
namespace {

constexpr int billows_side = 256;  ///< Texels; the twin of that in shaders/billows.frag.
constexpr VkFormat billows_format = VK_FORMAT_R8G8B8A8_UNORM;

}  // namespace

ParticlePass::ParticlePass(const gpu::Device& device, const gpu::Bindings& bindings)
    : bindings_(bindings),
      billows_(device, {IVec2(billows_side), billows_format,
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      make_billows_(
          gpu::make_pipeline(bindings, {"screen.vert", "billows.frag", {}, billows_format})),
      sprites_(gpu::make_pipeline(bindings, {.vertex_shader = "particle.vert",
                                             .fragment_shader = "particle.frag",
                                             .colour_format = radiance_format,
                                             .blend = true,
                                             .premultiplied = true})) {}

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
