#include "render/targets.hpp"

namespace sprawl {

Targets::Targets(const gpu::Device& device, const QualitySettings& settings, IVec2 size)
    : picture_size(size) {
  const double shrink = std::min(std::sqrt(settings.most_pixels / (1.0 * size.x * size.y)), 1.0);
  const IVec2 drawn = glm::max(IVec2(DVec2(size) * shrink), 1);
  constexpr VkImageUsageFlags as_colour = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags as_depth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags sampled = VK_IMAGE_USAGE_SAMPLED_BIT;
  radiance = gpu::Image(device, {drawn, radiance_format, as_colour | sampled});
  depth = gpu::Image(device, {drawn, depth_format, as_depth | sampled});

  const VkSampleCountFlagBits samples = device.samples_up_to(settings.samples);
  multisampled = samples != VK_SAMPLE_COUNT_1_BIT;
  if (multisampled) {
    radiance_samples = gpu::Image(device, {drawn, radiance_format, as_colour, samples});
    depth_samples = gpu::Image(device, {drawn, depth_format, as_depth, samples});
  }
  const IVec2 half = settings.ambient_occlusion ? (drawn + 1) / 2 : IVec2(1);
  noisy_occlusion = gpu::Image(device, {half, occlusion_format, as_colour | sampled});
  occlusion = gpu::Image(device, {half, occlusion_format, as_colour | sampled});
}

}  // namespace sprawl
