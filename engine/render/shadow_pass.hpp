// Draws the depth that the sun or the moon sees, into one layer of an image for each cascade.
#pragma once

#include "render/mesh_pipelines.hpp"
#include "render/terrain_nodes.hpp"

namespace sprawl {

class ShadowPass {
 public:
  ShadowPass(const gpu::Device& device, const gpu::Bindings& bindings,
             const ShadowSettings& settings);

  void record(gpu::Recording& recording, int views, const CullPass& meshes,
              const TerrainNodes& terrain, DrawConstants constants);

  [[nodiscard]] const gpu::Image& cascades() const { return cascades_; }

 private:
  const gpu::Bindings& bindings_;
  gpu::Image cascades_;
  MeshPipelines meshes_;
  gpu::Pipeline terrain_;
};

}  // namespace sprawl
