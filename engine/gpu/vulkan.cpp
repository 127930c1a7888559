#include "gpu/vulkan.hpp"

namespace sprawl::gpu {
namespace {

std::string cause_of(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      return "out of video memory; try a lower quality or a smaller picture";
    case VK_ERROR_DEVICE_LOST:
      return "the GPU stopped responding";
    case VK_ERROR_SURFACE_LOST_KHR:
      return "the window is gone";
    case VK_ERROR_LAYER_NOT_PRESENT:
      return "the validation layer is not installed";
    default:
      return fmt::format("Vulkan error {}", static_cast<int>(result));
  }
}

}  // namespace

void check(VkResult result, std::string_view action) {
  if (result < VK_SUCCESS) {
    throw Failure(fmt::format("cannot {}: {}", action, cause_of(result)));
  }
}

Semaphore make_semaphore(VkDevice device) {
  const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  Semaphore semaphore;
  check(vkCreateSemaphore(device, &info, nullptr, semaphore.receive(device)), "make a semaphore");
  return semaphore;
}

}  // namespace sprawl::gpu
