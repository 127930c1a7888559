#include "render/colour_pass.hpp"

namespace sprawl {

ColourPass::ColourPass(const gpu::Bindings& bindings, VkSampleCountFlagBits samples)
    : bindings_(bindings) {
  const auto make = [&](std::string_view vertex_shader, std::string_view fragment_shader,
                        std::vector<gpu::VertexStream> streams) {
    const bool solid = !streams.empty();
    return gpu::make_pipeline(bindings, {vertex_shader, fragment_shader, std::move(streams),
                                         radiance_format, depth_format, samples,
                                         solid ? gpu::DepthMode::solid : gpu::DepthMode::background,
                                         solid ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE});
  };
  meshes_ = make("mesh.vert", "mesh.frag", CullPass::vertex_streams());
  terrain_ = make("terrain.vert", "terrain.frag", TerrainNodes::vertex_streams());
  sky_ = make("screen.vert", "sky.frag", {});
}

void ColourPass::record(gpu::Recording& recording, Targets& targets, const CullPass& meshes,
                        const TerrainNodes& terrain) const {
  constexpr int camera_view = 0;
  recording.begin_rendering(
      targets.multisampled ? gpu::RenderTargets{&targets.radiance_samples, &targets.depth_samples,
                                                &targets.radiance, &targets.depth}
                           : gpu::RenderTargets{&targets.radiance, &targets.depth});
  bindings_.push(recording, camera_view);
  recording.bind(meshes_);
  meshes.draw(recording, camera_view);
  recording.bind(terrain_);
  terrain.draw(recording, camera_view);
  recording.bind(sky_);
  recording.draw(3);
  recording.end_rendering();
  targets.radiance.use_as(recording.commands(), gpu::Use::sampled);
  targets.depth.use_as(recording.commands(), gpu::Use::sampled);
  recording.end_pass("colour");
}

}  // namespace sprawl
