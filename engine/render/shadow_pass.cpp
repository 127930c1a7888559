// Draws the depth that the sun or the moon sees, into one layer of an image for each cascade;
// and the depth from straight above, by which ambient light and reflections know the streets.
#include "render/mesh_pipelines.hpp"
#include "render/terrain_nodes.hpp"

namespace sprawl {
namespace {

gpu::PipelineSettings describe_meshes(DrawGroup group) {
  gpu::PipelineSettings settings{.depth_format = shadow_format, .depth = gpu::DepthMode::shadow};
  if (group == DrawGroup::leafy) {
    settings.vertex_shader = "tree_shadow.vert";
    settings.fragment_shader = "tree_shadow.frag";
  } else if (group >= DrawGroup::masked) {
    settings.vertex_shader = "model.vert";
    settings.fragment_shader = "masked_shadow.frag";
  } else {
    settings.vertex_shader = group == DrawGroup::patterned ? "shadow.vert" : "model_shadow.vert";
  }
  return settings;
}

gpu::ImageSettings describe_depths(int side, std::uint32_t layers = 0) {
  return {.size = IVec2(side),
          .format = shadow_format,
          .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
          .array_layers = layers};
}

gpu::ImageSettings describe_cascades(const ShadowSettings& settings) {
  return describe_depths(settings.cascades > 0 ? settings.resolution : 1,
                         std::max(settings.cascades, 1));
}

class ShadowPass final : public Pass {
 public:
  explicit ShadowPass(const PassSetup& setup)
      : Pass({"shadows", {"draws", "terrain"}, {"cascades", "overhead"}}),
        cascades_(setup.device, describe_cascades(setup.settings.shadows)),
        overhead_(setup.device,
                  describe_depths(setup.settings.ambient_occlusion ? overhead_resolution : 1)),
        meshes_(setup.bindings, describe_meshes),
        terrain_(gpu::make_pipeline(setup.bindings, {.vertex_shader = "terrain.vert",
                                                     .streams = TerrainNodes::vertex_streams(),
                                                     .depth_format = shadow_format,
                                                     .depth = gpu::DepthMode::shadow,
                                                     .cull = VK_CULL_MODE_BACK_BIT})) {}

  void prepare(FrameState& state) override {
    state.slots.put("cascades", 14, cascades_, gpu::Sampling::shadow);
    state.slots.put("cascades", 28, cascades_, gpu::Sampling::nearest);
    state.slots.put("overhead", 29, overhead_, gpu::Sampling::nearest);
  }

  bool record(FrameState& state) override {
    using enum DrawGroup;
    gpu::Recording& recording = state.recording;
    for (int view = 1; view <= state.views.cascades(); ++view) {
      recording.begin_rendering({.depth = &cascades_, .depth_layer = view - 1U});
      meshes_.draw(state, view, {patterned, solid, two_sided, masked, leafy, blended});
      recording.bind(terrain_);
      state.terrain.draw(recording, view);
      state.draw_guests(Stage::shadow, view);
      recording.end_rendering();
    }
    if (const int view = state.views.overhead()) {
      recording.begin_rendering({.depth = &overhead_});
      meshes_.draw(state, view, {patterned, solid, two_sided});
      recording.bind(terrain_);
      state.terrain.draw(recording, view);
      recording.end_rendering();
    }
    return true;
  }

 private:
  gpu::Image cascades_;
  gpu::Image overhead_;
  MeshPipelines meshes_;
  gpu::Pipeline terrain_;
};

}  // namespace

std::unique_ptr<Pass> make_shadow_pass(const PassSetup& setup) {
  return std::make_unique<ShadowPass>(setup);
}

}  // namespace sprawl
