// What a pass of the frame is, and what it is given. passes.cpp lists the passes in order.
#pragma once

#include <string_view>

#include "gpu/pipeline.hpp"
#include "render/renderer.hpp"
#include "render/slots.hpp"
#include "render/targets.hpp"
#include "render/views.hpp"

namespace sprawl {

class ArtLibrary;
class CullPass;
class DrawnWorld;
class MeshStore;
class SceneInstances;
class TerrainNodes;
class Pass;
struct Batches;
struct Daylight;

/// All of it outlives the passes.
struct PassSetup {
  const gpu::Device& device;
  const gpu::Bindings& bindings;
  const QualitySettings& settings;
  MeshStore& meshes;
  ArtLibrary& art;
  VkSampleCountFlagBits samples;  ///< Of the colour pass.
  VkFormat picture_format;

  /// A pipeline for the colour pass or its guests: the formats and samples are filled in.
  [[nodiscard]] gpu::Pipeline colour_pipeline(gpu::PipelineSettings pipeline) const {
    pipeline.colour_format = radiance_format;
    pipeline.depth_format = depth_format;
    pipeline.samples = samples;
    return gpu::make_pipeline(bindings, pipeline);
  }
};

struct FrameContents {
  const ArtLibrary& art;
  const SceneInstances& entities;
  DrawnWorld* world = nullptr;
  Kinds hidden;
};

/// Where one pass may draw into the targets of another.
enum class Stage {
  shadow,   ///< Into each cascade's depth, after the meshes and the terrain.
  opaque,   ///< Into the colour pass, after the meshes and the terrain and before the sky.
  blended,  ///< Into the colour pass, after the sky and before the meshes that blend.
};

/// The frame that is being recorded.
struct FrameState {
  gpu::Recording& recording;
  const Frame& frame;
  const FrameContents& contents;
  const Views& views;
  const Daylight& daylight;
  float detail = 1.0F;  ///< At most 1. Multiplies the distances out to which things have detail.
  Batches& batches;     ///< What the processor has picked. The cull pass reads it.
  const TerrainNodes& terrain;
  Targets& targets;
  gpu::Image& picture;
  Slots& slots;
  const gpu::Buffer& totals;     ///< For the `CullTotals`, which are read once the frame is done.
  RenderStatistics& statistics;  ///< A pass adds the triangles and counts that it knows of.
  std::span<const std::unique_ptr<Pass>> passes;
  const CullPass* culled = nullptr;  ///< The cull pass sets it when it prepares.

  /// Calls every pass's `draw`. Pipelines and push constants are then theirs.
  void draw_guests(Stage stage, int view);
};

/// Names are those of images in `Slots`, or of what a pass leaves in buffers. A pass may read only
/// what the frame brings or an earlier pass writes, which is checked at the start.
struct PassDeclaration {
  const char* name = nullptr;  ///< A literal, under which it is timed.
  std::vector<std::string_view> reads;
  std::vector<std::string_view> writes;  ///< Images are ready to be sampled again after the pass.
};

class Pass {
 public:
  explicit Pass(PassDeclaration declaration) : declaration_(std::move(declaration)) {}
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  virtual ~Pass() = default;

  [[nodiscard]] const PassDeclaration& declaration() const { return declaration_; }

  /// Drops all of the last world and scene. `world` may be null. The GPU is idle.
  virtual void attach(const std::shared_ptr<const CookedWorld>& /*world*/) {}
  /// `size` is that at which frames are shaded. It precedes the first frame. The GPU is idle.
  virtual void resize(IVec2 /*size*/) {}
  /// Reads the scene before a frame, and before the drawn entities take their changes.
  virtual void take_changes(Scene& /*scene*/, float /*tick_fraction*/) {}
  /// Uploads a frame's share of what it streams. With `wait`, it waits for that much to arrive.
  [[nodiscard]] virtual Result<> load(gpu::Recording& /*recording*/,
                                      const FrameContents& /*contents*/, const DVec3& /*eye*/,
                                      bool /*wait*/) {
    return {};
  }
  /// Whether all that the last `load` wanted has arrived.
  [[nodiscard]] virtual bool settled() const { return true; }

  /// Uploads, and puts its images and blocks in the slots. No shader can run yet.
  virtual void prepare(FrameState& /*state*/) {}
  /// Runs its shaders. Returns whether there was work to time.
  virtual bool record(FrameState& /*state*/) { return false; }
  /// Draws as a guest, while the other pass renders.
  virtual void draw(FrameState& /*state*/, Stage /*stage*/, int /*view*/) {}

 private:
  PassDeclaration declaration_;
};

inline void FrameState::draw_guests(Stage stage, int view) {
  for (const std::unique_ptr<Pass>& pass : passes) {
    pass->draw(*this, stage, view);
  }
}

}  // namespace sprawl
