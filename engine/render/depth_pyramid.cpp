#include "render/depth_pyramid.hpp"

namespace sprawl {
namespace {

/// Twins of those in shaders/depth_pyramid.glsl and shaders/pyramid_level.glsl.
constexpr int finest_block = 4;
constexpr int threads_per_side = 8;

struct LevelConstants {
  VkDeviceAddress pyramid = 0;
  IVec2 pixels{};
  std::int32_t level = 0;
};

/// The finest first. The last is one block.
std::vector<IVec2> level_sizes(IVec2 pixels) {
  std::vector sizes{(pixels + finest_block - 1) / finest_block};
  while (sizes.back() != IVec2(1)) {
    sizes.push_back((sizes.back() + 1) / 2);
  }
  return sizes;
}

}  // namespace

DepthPyramid::DepthPyramid(const PassSetup& setup)
    : device_(setup.device),
      bindings_(setup.bindings),
      read_(gpu::make_compute_pipeline(bindings_, setup.samples == VK_SAMPLE_COUNT_1_BIT
                                                      ? "pyramid_from_pixels.comp"
                                                      : "pyramid_from_samples.comp")),
      halve_(gpu::make_compute_pipeline(bindings_, "pyramid_halve.comp")) {}

void DepthPyramid::resize(IVec2 size) {
  std::size_t blocks = 0;
  for (const IVec2 level : level_sizes(size)) {
    blocks += static_cast<std::size_t>(level.x) * level.y;
  }
  levels_ = gpu::Buffer(device_, blocks * sizeof(float), gpu::Memory::device);
}

void DepthPyramid::prepare(FrameState& state) {
  if (state.targets.multisampled) {
    state.slots.put("depth samples", 44, state.targets.depth_samples, gpu::Sampling::nearest);
  }
}

void DepthPyramid::build(FrameState& state) const {
  constexpr VkPipelineStageFlags2 compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  gpu::Recording& recording = state.recording;
  gpu::Image& depth =
      state.targets.multisampled ? state.targets.depth_samples : state.targets.depth;
  depth.use_as(recording.commands(), gpu::Use::sampled);
  LevelConstants constants{address(), depth.size()};
  for (const IVec2 size : level_sizes(depth.size())) {
    const IVec2 groups = (size + threads_per_side - 1) / threads_per_side;
    recording.barrier(compute, compute);
    recording.bind(constants.level == 0 ? read_ : halve_, VK_PIPELINE_BIND_POINT_COMPUTE);
    bindings_.push(recording, constants);
    vkCmdDispatch(recording.commands(), groups.x, groups.y, 1);
    ++constants.level;
  }
}

}  // namespace sprawl
