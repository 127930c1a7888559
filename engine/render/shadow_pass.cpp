#include "render/shadow_pass.hpp"

namespace sprawl {
namespace {

constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;

gpu::PipelineSettings describe_meshes(DrawGroup group) {
  gpu::PipelineSettings settings{.depth_format = shadow_format, .depth = gpu::DepthMode::shadow};
  if (group >= DrawGroup::masked) {
    settings.vertex_shader = "model.vert";
    settings.fragment_shader = "masked_shadow.frag";
  } else {
    settings.vertex_shader = group == DrawGroup::patterned ? "shadow.vert" : "model_shadow.vert";
  }
  return settings;
}

}  // namespace

ShadowPass::ShadowPass(const gpu::Device& device, const gpu::Bindings& bindings,
                       const ShadowSettings& settings)
    : bindings_(bindings),
      cascades_(device,
                {.size = IVec2(settings.cascades > 0 ? settings.resolution : 1),
                 .format = shadow_format,
                 .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                 .array_layers = static_cast<std::uint32_t>(std::max(settings.cascades, 1))}),
      meshes_(bindings, describe_meshes),
      terrain_(gpu::make_pipeline(bindings, {.vertex_shader = "terrain.vert",
                                             .streams = TerrainNodes::vertex_streams(),
                                             .depth_format = shadow_format,
                                             .depth = gpu::DepthMode::shadow,
                                             .cull = VK_CULL_MODE_BACK_BIT})) {}

void ShadowPass::record(gpu::Recording& recording, int views, const CullPass& meshes,
                        const TerrainNodes& terrain, DrawConstants constants) {
  using enum DrawGroup;
  for (int view = 1; view < views; ++view) {
    recording.begin_rendering({.depth = &cascades_, .depth_layer = view - 1U});
    constants.view = view;
    bindings_.push(recording, constants);
    meshes_.draw(recording, meshes, view, {patterned, solid, two_sided, masked, blended});
    recording.bind(terrain_);
    terrain.draw(recording, view);
    recording.end_rendering();
  }
  cascades_.use_as(recording.commands(), gpu::Use::sampled);
  recording.end_pass("shadows");
}

}  // namespace sprawl
