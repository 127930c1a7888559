// The images that a frame is drawn through, whose size follows the picture's.
#pragma once

#include "gpu/image.hpp"
#include "render/quality.hpp"

namespace sprawl {

inline constexpr VkFormat radiance_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat occlusion_format = VK_FORMAT_R8_UNORM;

struct Targets {
  Targets(const gpu::Device& device, const QualitySettings& settings, IVec2 size);

  IVec2 picture_size;
  /// Exposed, linear colour. Alpha is the share of it that ambient occlusion may take away.
  gpu::Image radiance;
  gpu::Image depth;
  bool multisampled = false;
  gpu::Image radiance_samples;
  gpu::Image depth_samples;
  gpu::Image noisy_occlusion;  ///< Both at half the size.
  gpu::Image occlusion;
};

}  // namespace sprawl
