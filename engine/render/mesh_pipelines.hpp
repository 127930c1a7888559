// A pass's pipeline for each `DrawGroup`. One is made when a mesh first needs it.
#pragma once

#include "render/cull_pass.hpp"

namespace sprawl {

class MeshPipelines {
 public:
  using Describe = std::function<gpu::PipelineSettings(DrawGroup)>;

  MeshPipelines(const gpu::Bindings& bindings, Describe describe)
      : bindings_(bindings), describe_(std::move(describe)) {}

  /// One call for each of the groups that has meshes. It leaves the view's `DrawConstants` pushed.
  void draw(FrameState& state, int view, std::initializer_list<DrawGroup> groups) {
    const CullPass& meshes = *state.culled;
    bindings_.push(state.recording, meshes.constants(view));
    for (const DrawGroup group : groups) {
      if (!meshes.has(group)) {
        continue;
      }
      gpu::Pipeline& pipeline = pipelines_[std::to_underlying(group)];
      if (*pipeline == nullptr) {
        gpu::PipelineSettings settings = describe_(group);
        settings.streams = CullPass::vertex_streams();
        // Shaders that discard anyway drop the backs of one-sided materials themselves.
        settings.cull = group <= DrawGroup::solid ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE;
        pipeline = gpu::make_pipeline(bindings_, settings);
      }
      state.recording.bind(pipeline);
      meshes.draw_group(state.recording, view, group);
    }
  }

 private:
  const gpu::Bindings& bindings_;
  Describe describe_;
  std::array<gpu::Pipeline, draw_group_count> pipelines_;
};

}  // namespace sprawl
