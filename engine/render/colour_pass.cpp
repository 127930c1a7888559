#include "render/colour_pass.hpp"

namespace sprawl {
namespace {

struct LineEnd {
  Vec3 position{};  ///< From the eye.
  Colour colour;
};

gpu::PipelineSettings describe_meshes(DrawGroup group, VkSampleCountFlagBits samples) {
  constexpr std::array<std::string_view, draw_group_count> shaders{
      "mesh.frag", "model.frag", "model.frag", "model_masked.frag", "model_blended.frag"};
  const bool blended = group == DrawGroup::blended;
  return {.vertex_shader = group == DrawGroup::patterned ? "mesh.vert" : "model.vert",
          .fragment_shader = shaders[std::to_underlying(group)],
          .colour_format = radiance_format,
          .depth_format = depth_format,
          .samples = samples,
          .depth = blended ? gpu::DepthMode::background : gpu::DepthMode::solid,
          .blend = blended};
}

}  // namespace

ColourPass::ColourPass(const gpu::Bindings& bindings, VkSampleCountFlagBits samples)
    : bindings_(bindings),
      meshes_(bindings, [samples](DrawGroup group) { return describe_meshes(group, samples); }) {
  const auto make = [&](gpu::PipelineSettings settings) {
    settings.colour_format = radiance_format;
    settings.depth_format = depth_format;
    settings.samples = samples;
    return gpu::make_pipeline(bindings, settings);
  };
  const auto make_behind = [&](std::string_view shader) {
    return make({.vertex_shader = "screen.vert",
                 .fragment_shader = shader,
                 .depth = gpu::DepthMode::background});
  };
  const auto make_lines = [&](gpu::DepthMode depth) {
    const gpu::VertexStream ends{sizeof(LineEnd),
                                 VK_VERTEX_INPUT_RATE_VERTEX,
                                 {{VK_FORMAT_R32G32B32_SFLOAT, offsetof(LineEnd, position)},
                                  {VK_FORMAT_R8G8B8A8_UNORM, offsetof(LineEnd, colour)}}};
    return make({.vertex_shader = "line.vert",
                 .fragment_shader = "line.frag",
                 .streams = {ends},
                 .depth = depth,
                 .blend = true,
                 .lines = true});
  };
  terrain_ = make({.vertex_shader = "terrain.vert",
                   .fragment_shader = "terrain.frag",
                   .streams = TerrainNodes::vertex_streams(),
                   .depth = gpu::DepthMode::solid,
                   .cull = VK_CULL_MODE_BACK_BIT});
  sky_ = make_behind("sky.frag");
  backdrop_ = make_behind("backdrop.frag");
  seen_lines_ = make_lines(gpu::DepthMode::background);
  hidden_lines_ = make_lines(gpu::DepthMode::none);
}

void ColourPass::draw_lines(gpu::Recording& recording, const Frame& frame) const {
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

void ColourPass::record(gpu::Recording& recording, Targets& targets, const CullPass& meshes,
                        const TerrainNodes& terrain, const DrawConstants& constants,
                        const Frame& frame) {
  using enum DrawGroup;
  recording.begin_rendering(
      targets.multisampled ? gpu::RenderTargets{&targets.radiance_samples, &targets.depth_samples,
                                                &targets.radiance, &targets.depth}
                           : gpu::RenderTargets{&targets.radiance, &targets.depth});
  bindings_.push(recording, constants);
  meshes_.draw(recording, meshes, constants.view, {solid, two_sided, patterned, masked});
  recording.bind(terrain_);
  terrain.draw(recording, constants.view);
  recording.bind(frame.studio ? backdrop_ : sky_);
  recording.draw(3);
  meshes_.draw(recording, meshes, constants.view, {blended});
  if (!frame.lines.empty()) {
    draw_lines(recording, frame);
  }
  recording.end_rendering();
  targets.radiance.use_as(recording.commands(), gpu::Use::sampled);
  targets.depth.use_as(recording.commands(), gpu::Use::sampled);
  recording.end_pass("colour");
}

}  // namespace sprawl
