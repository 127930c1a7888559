// Blends the sorted sprites of particles over the shaded picture, in one draw; and maps the
// smoke as the sun sees it, in another.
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
  [[nodiscard]] gpu::Image& smoke_map() { return smoke_map_; }

  /// Both do nothing if there is nothing to draw. `picture` may be null.
  void record_shadows(gpu::Recording& recording, const ParticlePicture* picture);
  void record(gpu::Recording& recording, Targets& targets, const ParticlePicture* picture);

 private:
  const gpu::Bindings& bindings_;
  gpu::Image billows_;
  bool has_billows_ = false;
  gpu::Image smoke_map_;
  gpu::Pipeline make_billows_;
  gpu::Pipeline casters_;
  gpu::Pipeline sprites_;
};

}  // namespace sprawl
