// Blends the sorted sprites of particles over the shaded picture, in one draw.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/targets.hpp"

namespace sprawl {

struct ParticlePicture;

class ParticlePass {
 public:
  ParticlePass(const gpu::Device& device, const gpu::Bindings& bindings);

  /// A tiling pattern of round lumps. It is drawn when the first particle is.
  [[nodiscard]] gpu::Image& billows() { return billows_; }

  /// Does nothing if there are no sprites. `picture` may be null.
  void record(gpu::Recording& recording, Targets& targets, const ParticlePicture* picture);

 private:
  const gpu::Bindings& bindings_;
  gpu::Image billows_;
  bool has_billows_ = false;
  gpu::Pipeline make_billows_;
  gpu::Pipeline sprites_;
};

}  // namespace sprawl
