#include "render/clusters.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t slices = 128;  ///< The twin of `cluster_slices` in shaders/clusters.glsl.
constexpr std::uint32_t word_bits = 32;
constexpr std::uint32_t threads = 64;

}  // namespace

Clusters::Clusters(const PassSetup& setup, std::uint32_t binding)
    : device_(setup.device),
      bindings_(setup.bindings),
      binding_(binding),
      sort_(gpu::make_compute_pipeline(bindings_, "cluster.comp")),
      grid_{.tiles = setup.settings.shading == 0 ? IVec2(32, 18) : IVec2(48, 27)} {}

std::uint32_t Clusters::mask_count() const {
  return grid_.tiles.x * grid_.tiles.y + slices;
}

std::size_t Clusters::mask_bytes() const {
  return sizeof(std::uint32_t) * mask_count() * (grid_.words + 1);
}

void Clusters::prepare(FrameState& state, std::span<const ClusterVolume> volumes,
                       VkDeviceAddress items) {
  grid_.count = volumes.size();
  if (volumes.empty()) {
    return;
  }
  grid_.words = (grid_.count + word_bits - 1) / word_bits;
  grid_.group_shift = std::bit_width((grid_.words - 1) / word_bits);
  if (masks_.size() < mask_bytes()) {
    state.recording.retire(
        std::exchange(masks_, gpu::Buffer(device_, 2 * mask_bytes(), gpu::Memory::device)));
  }
  grid_.pixel =
      2.0F * state.views.half_extent().y / static_cast<float>(state.targets.radiance.size().y);
  grid_.items = items;
  grid_.masks = masks_.address();
  volumes_ = state.recording.scratch_with(volumes).address;
  state.slots.put(binding_, state.recording.scratch_with(std::span(&grid_, 1)));
}

bool Clusters::record(FrameState& state) {
  if (grid_.count == 0) {
    return false;
  }
  gpu::Recording& recording = state.recording;
  Grid constants = grid_;
  constants.items = volumes_;
  vkCmdFillBuffer(recording.commands(), masks_.handle(), 0, mask_bytes(), 0);
  recording.barrier(VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
  recording.bind(sort_, VK_PIPELINE_BIND_POINT_COMPUTE);
  bindings_.push(recording, constants);
  vkCmdDispatch(recording.commands(), (mask_count() + threads - 1) / threads, grid_.words, 1);
  recording.barrier(VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                    VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
                        VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
                        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
  return true;
}

}  // namespace sprawl
