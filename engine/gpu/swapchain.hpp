// The images that a window shows, made anew whenever its size changes.
#pragma once

#include "gpu/image.hpp"

namespace sprawl::gpu {

class Swapchain {
 public:
  /// Unless `paced`, frames do not wait for the display, where the driver allows that.
  Swapchain(const Device& device, bool paced);

  /// Eight bits a channel, not converted on writing.
  [[nodiscard]] VkFormat format() const { return format_.format; }

  /// The image to draw next, which is free once `acquired` is signalled. Null if the window cannot
  /// be drawn now.
  [[nodiscard]] Image* acquire(IVec2 window_size, VkSemaphore acquired);
  /// To be signalled when the acquired image is drawn.
  [[nodiscard]] VkSemaphore drawn() const { return *drawn_[current_]; }
  void present();

 private:
  void rebuild(IVec2 window_size);

  const Device& device_;
  VkSurfaceFormatKHR format_{};
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  Owned<VkSwapchainKHR, vkDestroySwapchainKHR> swapchain_;
  std::vector<Image> images_;
  std::vector<Semaphore> drawn_;
  std::uint32_t current_ = 0;
  IVec2 built_for_{};  ///< Zero when it is out of date.
};

}  // namespace sprawl::gpu
