// Shades what the camera sees: meshes, the terrain, the sky behind them, then what blends.
#pragma once

#include "render/mesh_pipelines.hpp"
#include "render/renderer.hpp"
#include "render/targets.hpp"
#include "render/terrain_nodes.hpp"

namespace sprawl {

class ColourPass {
 public:
  ColourPass(const gpu::Bindings& bindings, VkSampleCountFlagBits samples);

  void record(gpu::Recording& recording, Targets& targets, const CullPass& meshes,
              const TerrainNodes& terrain, const DrawConstants& constants, const Frame& frame);

 private:
  void draw_lines(gpu::Recording& recording, const Frame& frame) const;

  const gpu::Bindings& bindings_;
  MeshPipelines meshes_;
  gpu::Pipeline terrain_;
  gpu::Pipeline sky_;
  gpu::Pipeline backdrop_;
  gpu::Pipeline seen_lines_;
  gpu::Pipeline hidden_lines_;
};

}  // namespace sprawl
