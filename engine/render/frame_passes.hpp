// The passes of a frame in their order, with the images that they share.
#pragma once

#include "render/colour_pass.hpp"
#include "render/drawn_world.hpp"
#include "render/environment.hpp"
#include "render/governor.hpp"
#include "render/occlusion_pass.hpp"
#include "render/output_pass.hpp"
#include "render/particle_pass.hpp"
#include "render/renderer.hpp"
#include "render/scene_instances.hpp"
#include "render/shadow_pass.hpp"

namespace sprawl {

inline constexpr std::uint32_t frames_in_flight = 2;

/// What the GPU may be using of one frame while the next is recorded.
struct FrameSlot {
  FrameSlot(const gpu::Device& device, std::uint32_t number);

  std::uint32_t index;
  gpu::Recording recording;
  gpu::Semaphore acquired;
  gpu::Buffer totals;
  std::uint64_t texture_version = 0;  ///< Of the table in its set of bindings.
  /// What is known of the frame before it is done. Nothing if the slot only uploads.
  std::optional<RenderStatistics> statistics;
};

struct FrameContents {
  const ArtLibrary& art;
  const SceneInstances& entities;
  DrawnWorld* world = nullptr;
  Kinds hidden;
};

class FramePasses {
 public:
  FramePasses(const gpu::Device& device, const QualitySettings& settings, const MeshStore& meshes,
              VkFormat picture_format);

  /// The processor's share of culling.
  const Batches& pick(const Views& views, const FrameContents& contents, float detail);

  void record(FrameSlot& slot, const Frame& frame, const FrameContents& contents,
              const Governor& governor, gpu::Image& picture);

  /// Drops what is kept of the last world.
  void forget_world() {
    environment_.forget_lamps();
    terrain_.clear();
  }

  [[nodiscard]] gpu::Image& depth() { return targets_.depth; }

 private:
  void bind(FrameSlot& slot, const gpu::Scratch& uniforms, DrawnWorld* world);

  const gpu::Device& device_;
  const MeshStore& meshes_;
  QualitySettings settings_;
  gpu::Bindings bindings_;
  gpu::Sampler nearest_;
  gpu::Sampler linear_;
  gpu::Sampler tiled_;
  gpu::Sampler comparing_;
  Environment environment_;
  Targets targets_;
  Batches batches_;
  TerrainNodes terrain_;
  CullPass cull_;
  ShadowPass shadows_;
  ColourPass colour_;
  OcclusionPass occlusion_;
  ParticlePass particles_;
  OutputPass output_;
};

}  // namespace sprawl
