// The GPU in use, with its one queue and its memory allocator.
#pragma once

#include <memory>

#include "gpu/instance.hpp"

struct VmaAllocator_T;

namespace sprawl::gpu {

class Device {
 public:
  /// Takes the best GPU that has what the renderer needs, or else the software driver.
  Device(const Window* window, bool validation);

  [[nodiscard]] VkDevice handle() const { return device_.get(); }
  [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
  [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }
  [[nodiscard]] const Instance& instance() const { return *instance_; }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
  [[nodiscard]] VmaAllocator_T* allocator() const { return allocator_.get(); }
  [[nodiscard]] bool is_software() const {
    return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }

  /// The most samples a pixel, up to `wanted`, that colour and depth targets both offer.
  [[nodiscard]] VkSampleCountFlagBits samples_up_to(int wanted) const;

  [[nodiscard]] std::uint64_t allocated_bytes() const;
  void wait_until_idle() const { vkDeviceWaitIdle(handle()); }

 private:
  struct Destroy {
    void operator()(VkDevice device) const;
    void operator()(VmaAllocator_T* allocator) const;
  };

  bool choose_physical_device(const Window* window, bool validation);
  void create_logical_device();

  std::unique_ptr<Instance> instance_;
  VkPhysicalDevice physical_ = nullptr;
  VkPhysicalDeviceProperties properties_{};
  std::uint32_t queue_family_ = 0;
  std::unique_ptr<VkDevice_T, Destroy> device_;
  VkQueue queue_ = nullptr;
  std::unique_ptr<VmaAllocator_T, Destroy> allocator_;
};

}  // namespace sprawl::gpu
