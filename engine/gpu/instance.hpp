// The Vulkan instance, with its validation messages and the window's surface.
#pragma once

#include <atomic>

#include "gpu/vulkan.hpp"

namespace sprawl {
class Window;
}

namespace sprawl::gpu {

class Instance {
 public:
  /// `window` may be null. Where no driver is installed, `handle` is null.
  Instance(const Window* window, bool validation);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  [[nodiscard]] VkInstance handle() const { return instance_; }
  /// Null without a window, and where no driver can draw in it.
  [[nodiscard]] VkSurfaceKHR surface() const { return surface_; }
  [[nodiscard]] std::uint32_t validation_errors() const { return validation_errors_; }

 private:
  std::atomic<std::uint32_t> validation_errors_ = 0;
  VkInstance instance_ = nullptr;
  VkDebugUtilsMessengerEXT messenger_ = nullptr;
  VkSurfaceKHR surface_ = nullptr;
};

}  // namespace sprawl::gpu
