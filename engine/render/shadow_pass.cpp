#include "render/shadow_pass.hpp"

namespace sprawl {
namespace {

constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;

gpu::Pipeline depth_pipeline(const gpu::Bindings& bindings, std::string_view shader,
                             std::vector<gpu::VertexStream> streams) {
  return gpu::make_pipeline(bindings, {.vertex_shader = shader,
                                       .streams = std::move(streams),
                                       .depth_format = shadow_format,
                                       .depth = gpu::DepthMode::shadow,
                                       .cull = VK_CULL_MODE_BACK_BIT});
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
      meshes_(depth_pipeline(bindings, "shadow.vert", CullPass::vertex_streams())),
      terrain_(depth_pipeline(bindings, "terrain.vert", TerrainNodes::vertex_streams())) {}

void ShadowPass::record(gpu::Recording& recording, int views, const CullPass& meshes,
                        const TerrainNodes& terrain) {
  for (int view = 1; view < views; ++view) {
    recording.begin_rendering({.depth = &cascades_, .depth_layer = view - 1U});
    bindings_.push(recording, view);
    recording.bind(meshes_);
    meshes.draw(recording, view);
    recording.bind(terrain_);
    terrain.draw(recording, view);
    recording.end_rendering();
  }
  cascades_.use_as(recording.commands(), gpu::Use::sampled);
  recording.end_pass("shadows");
}

}  // namespace sprawl
