// Shades what the camera sees: meshes, the terrain, the sky behind them, then what blends.
#include "render/mesh_pipelines.hpp"
#include "render/terrain_nodes.hpp"

namespace sprawl {
namespace {

struct LineEnd {
  Vec3 position{};  ///< From the eye.
  Colour colour;
};

gpu::PipelineSettings describe_meshes(DrawGroup group, VkSampleCountFlagBits samples) {
  constexpr std::array<std::string_view, draw_group_count> shaders{
      "mesh.frag",         "model.frag", "model.frag",
      "model_masked.frag", "tree.frag",  "model_blended.frag"};
  const bool leafy = group == DrawGroup::leafy;
  const std::string_view art_shader = leafy ? "tree.vert" : "model.vert";
  const bool blended = group == DrawGroup::blended;
  return {.vertex_shader = group == DrawGroup::patterned ? "mesh.vert" : art_shader,
          .fragment_shader = shaders[std::to_underlying(group)],
          .colour_format = radiance_format,
          .depth_format = depth_format,
          .samples = samples,
          .depth = blended ? gpu::DepthMode::background : gpu::DepthMode::solid,
          .blend = blended};
}

gpu::PipelineSettings describe_background(std::string_view shader) {
  return {.vertex_shader = "screen.vert",
          .fragment_shader = shader,
          .depth = gpu::DepthMode::background};
}

gpu::PipelineSettings describe_lines(gpu::DepthMode depth) {
  const gpu::VertexStream ends{sizeof(LineEnd),
                               VK_VERTEX_INPUT_RATE_VERTEX,
                               {{VK_FORMAT_R32G32B32_SFLOAT, offsetof(LineEnd, position)},
                                {VK_FORMAT_R8G8B8A8_UNORM, offsetof(LineEnd, colour)}}};
  return {.vertex_shader = "line.vert",
          .fragment_shader = "line.frag",
          .streams = {ends},
          .depth = depth,
          .blend = true,
          .lines = true};
}

class ColourPass final : public Pass {
 public:
  explicit ColourPass(const PassSetup& setup)
      : Pass({"colour",
              {"draws", "terrain", "sky", "noise", "lamps", "cascades", "overhead", "clouds",
               "cloud dome", "cloud shapes", "smoke map", "decals"},
              {"radiance", "depth"}}),
        bindings_(setup.bindings),
        meshes_(bindings_, [samples = setup.samples](
                               DrawGroup group) { return describe_meshes(group, samples); }),
        terrain_(setup.colour_pipeline({.vertex_shader = "terrain.vert",
                                        .fragment_shader = "terrain.frag",
                                        .streams = TerrainNodes::vertex_streams(),
                                        .depth = gpu::DepthMode::solid,
                                        .cull = VK_CULL_MODE_BACK_BIT})),
        sky_(setup.colour_pipeline(describe_background("sky.frag"))),
        backdrop_(setup.colour_pipeline(describe_background("backdrop.frag"))),
        seen_lines_(setup.colour_pipeline(describe_lines(gpu::DepthMode::background))),
        hidden_lines_(setup.colour_pipeline(describe_lines(gpu::DepthMode::none))) {}

  bool record(FrameState& state) override {
    using enum DrawGroup;
    gpu::Recording& recording = state.recording;
    Targets& targets = state.targets;
    gpu::RenderTargets into =
        targets.multisampled ? gpu::RenderTargets{&targets.radiance_samples, &targets.depth_samples,
                                                  &targets.radiance, &targets.depth}
                             : gpu::RenderTargets{&targets.radiance, &targets.depth};
    into.keep_samples = true;  // The water may interrupt the pass.
    draw_opaque(state, into);
    state.draw_guests(Stage::opaque, 0);
    recording.bind(state.frame.studio ? backdrop_ : sky_);
    recording.draw(3);
    state.draw_guests(Stage::blended, 0);
    meshes_.draw(state, 0, {blended});
    if (!state.frame.lines.empty()) {
      draw_lines(recording, state.frame);
    }
    recording.end_rendering();
    return true;
  }

 private:
  /// Draws the terrain and the meshes that do not blend, and leaves `into` rendering.
  void draw_opaque(FrameState& state, gpu::RenderTargets into) {
    using enum DrawGroup;
    gpu::Recording& recording = state.recording;
    const bool in_two_phases = state.culled->in_two_phases();
    if (in_two_phases) {
      recording.begin_rendering({into.colour, into.depth});
      meshes_.draw(state, occluders_view, {solid, two_sided, patterned});
      draw_terrain(state);
      recording.end_rendering();
      state.culled->cull_behind_occluders(state);
      into.keep_colour = true;
      into.keep_depth = true;
    }
    recording.begin_rendering(into);
    meshes_.draw(state, 0, {solid, two_sided, patterned, masked, leafy});
    if (!in_two_phases) {
      draw_terrain(state);
    }
  }

  void draw_terrain(FrameState& state) const {
    state.recording.bind(terrain_);
    state.terrain.draw(state.recording, 0);
  }

  void draw_lines(gpu::Recording& recording, const Frame& frame) const {
    constexpr float hidden_opacity = 0.18F;
    std::vector<LineEnd> ends;
    ends.reserve(2 * frame.lines.size());
    for (const DebugLine& line : frame.lines) {
      ends.push_back({line.from - frame.camera.position, line.colour});
      ends.push_back({line.to - frame.camera.position, line.colour});
    }
    const gpu::Scratch scratch = recording.scratch_with(ends);
    recording.bind_vertices(0, scratch.buffer, scratch.offset);
    for (const bool hidden : {true, false}) {
      recording.bind(hidden ? hidden_lines_ : seen_lines_);
      bindings_.push(recording, hidden ? hidden_opacity : 1.0F);
      recording.draw(ends.size());
    }
  }

  const gpu::Bindings& bindings_;
  MeshPipelines meshes_;
  gpu::Pipeline terrain_;
  gpu::Pipeline sky_;
  gpu::Pipeline backdrop_;
  gpu::Pipeline seen_lines_;
  gpu::Pipeline hidden_lines_;
};

}  // namespace

std::unique_ptr<Pass> make_colour_pass(const PassSetup& setup) {
  return std::make_unique<ColourPass>(setup);
}

}  // namespace sprawl
