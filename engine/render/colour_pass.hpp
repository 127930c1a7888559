// Shades what the camera sees: meshes, then the terrain, then the sky behind them.
#pragma once

#include "render/cull_pass.hpp"
#include "render/targets.hpp"
#include "render/terrain_nodes.hpp"

namespace sprawl {

class ColourPass {
 public:
  ColourPass(const gpu::Bindings& bindings, VkSampleCountFlagBits samples);

  void record(gpu::Recording& recording, Targets& targets, const CullPass& meshes,
              const TerrainNodes& terrain) const;

 private:
  const gpu::Bindings& bindings_;
  gpu::Pipeline meshes_;
  gpu::Pipeline terrain_;
  gpu::Pipeline sky_;
};

}  // namespace sprawl
