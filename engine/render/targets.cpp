#include "render/targets.hpp"

namespace sprawl {

Targets::Targets(const gpu::Device& device, const QualitySettings& settings, IVec2 size,
                 VkFormat picture_format) {
  constexpr VkImageUsageFlags as_colour = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags as_depth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags sampled = VK_IMAGE_USAGE_SAMPLED_BIT;
  constexpr VkImageUsageFlags as_source = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  radiance = gpu::Image(device, {size, radiance_format, as_colour | sampled});
  depth = gpu::Image(device, {size, depth_format, as_depth | sampled | as_source});

  const VkSampleCountFlagBits samples = device.samples_up_to(settings.samples);
  multisampled = samples != VK_SAMPLE_COUNT_1_BIT;
  if (multisampled) {
    radiance_samples = gpu::Image(device, {size, radiance_format, as_colour, samples});
    depth_samples = gpu::Image(device, {size, depth_format, as_depth, samples});
  }
  const IVec2 half = settings.ambient_occlusion ? (size + 1) / 2 : IVec2(1);
  noisy_occlusion = gpu::Image(device, {half, occlusion_format, as_colour | sampled});
  occlusion = gpu::Image(device, {half, occlusion_format, as_colour | sampled});
  const IVec2 staged = multisampled && settings.budget.fewest_pixels == 0 ? IVec2(1) : size;
  toned = gpu::Image(device, {staged, picture_format, as_colour | sampled | as_source});
  smoothed = gpu::Image(device, {staged, picture_format, as_colour | as_source});
}

}  // namespace sprawl
