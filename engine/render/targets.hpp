// The images that several passes draw into, and their formats.
#pragma once

#include "gpu/image.hpp"

namespace sprawl {

inline constexpr VkFormat radiance_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;
inline constexpr VkImageUsageFlags drawn_and_sampled =
    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

/// All are of the size at which a frame is shaded.
struct Targets {
  Targets() = default;
  Targets(const gpu::Device& device, VkSampleCountFlagBits samples, IVec2 size);

  /// Exposed, linear colour. Alpha is the share of it that ambient occlusion may take away.
  gpu::Image radiance;
  gpu::Image depth;
  bool multisampled = false;
  gpu::Image radiance_samples;
  gpu::Image depth_samples;
};

}  // namespace sprawl
