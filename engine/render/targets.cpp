#include "render/targets.hpp"

namespace sprawl {

Targets::Targets(const gpu::Device& device, VkSampleCountFlagBits samples, IVec2 size)
    : multisampled(samples != VK_SAMPLE_COUNT_1_BIT) {
  constexpr VkImageUsageFlags as_depth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags as_source = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  radiance = gpu::Image(device, {size, radiance_format, drawn_and_sampled | as_source});
  depth =
      gpu::Image(device, {size, depth_format, as_depth | VK_IMAGE_USAGE_SAMPLED_BIT | as_source});
  if (multisampled) {
    radiance_samples =
        gpu::Image(device, {size, radiance_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples});
    depth_samples =
        gpu::Image(device, {size, depth_format, as_depth | VK_IMAGE_USAGE_SAMPLED_BIT, samples});
  }
}

}  // namespace sprawl
