// The images that a frame is drawn through, all of the size at which it is shaded.
#pragma once

#include "gpu/image.hpp"
#include "render/quality.hpp"

namespace sprawl {

inline constexpr VkFormat radiance_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat occlusion_format = VK_FORMAT_R8_UNORM;

struct Targets {
  Targets(const gpu::Device& device, const QualitySettings& settings, IVec2 size,
          VkFormat picture_format);

  /// Exposed, linear colour. Alpha is the share of it that ambient occlusion may take away.
  gpu::Image radiance;
  gpu::Image depth;
  bool multisampled = false;
  gpu::Image radiance_samples;
  gpu::Image depth_samples;
  gpu::Image noisy_occlusion;  ///< Both at half the size.
  gpu::Image occlusion;
  /// Colours as they are shown, where they cannot go straight to the picture: before their edges
  /// are smoothed, and before they are stretched.
  gpu::Image toned;
  gpu::Image smoothed;
};

}  // namespace sprawl
