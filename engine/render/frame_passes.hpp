// Runs the passes of a frame, with the images that they share.
#pragma once

#include "render/cull_pass.hpp"
#include "render/drawn_world.hpp"
#include "render/environment.hpp"
#include "render/governor.hpp"
#include "render/scene_instances.hpp"
#include "render/terrain_nodes.hpp"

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

class FramePasses {
 public:
  FramePasses(const gpu::Device& device, const QualitySettings& settings, MeshStore& meshes,
              ArtLibrary& art, VkFormat picture_format);

  // Each goes to every `Pass`.
  void attach(const std::shared_ptr<const CookedWorld>& world);
  void take_changes(Scene& scene, float tick_fraction);
  [[nodiscard]] Result<> load(gpu::Recording& recording, const FrameContents& contents,
                              const DVec3& eye, bool wait);
  [[nodiscard]] bool settled() const;

  /// The processor's share of culling.
  const Batches& pick(const Views& views, const FrameContents& contents, float detail);

  void record(FrameSlot& slot, const Frame& frame, const FrameContents& contents,
              const Governor& governor, gpu::Image& picture);

  [[nodiscard]] gpu::Image& depth() { return targets_.depth; }

 private:
  void resize(IVec2 size);
  /// Readies what the passes may read without any of them writing it.
  void bring(FrameState& state);

  const gpu::Device& device_;
  QualitySettings settings_;
  gpu::Bindings bindings_;
  Slots slots_;
  Environment environment_;
  ShadowGrids shadow_grids_;
  Targets targets_;
  Batches batches_;
  TerrainNodes terrain_;
  std::vector<std::unique_ptr<Pass>> passes_;
};

}  // namespace sprawl
