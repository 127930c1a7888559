// A pass's pipeline for each `DrawGroup`. One is made when a mesh first needs it.
#pragma once

#include "render/cull_pass.hpp"

namespace sprawl {

/// Twin of the push constants in shaders/model_vertex.glsl. Other shaders read only `view`.
struct DrawConstants {
  std::int32_t view = 0;
  std::int32_t padding = 0;
  VkDeviceAddress meshes = 0;
  VkDeviceAddress palettes = 0;
};

class MeshPipelines {
 public:
  using Describe = std::function<gpu::PipelineSettings(DrawGroup)>;

  MeshPipelines(const gpu::Bindings& bindings, Describe describe)
      : bindings_(bindings), describe_(std::move(describe)) {}

  /// One call for each of the groups that has meshes.
  void draw(gpu::Recording& recording, const CullPass& meshes, int view,
            std::initializer_list<DrawGroup> groups) {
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
      recording.bind(pipeline);
      meshes.draw(recording, view, group);
    }
  }

 private:
  const gpu::Bindings& bindings_;
  Describe describe_;
  std::array<gpu::Pipeline, draw_group_count> pipelines_;
};

}  // namespace sprawl
