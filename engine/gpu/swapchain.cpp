#include "gpu/swapchain.hpp"

#include <algorithm>

namespace sprawl::gpu {

Swapchain::Swapchain(const Device& device, bool paced) : device_(device) {
  const auto modes = list_of<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR,
                                               device.physical(), device.instance().surface());
  for (const auto better : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) {
    mode_ = !paced && std::ranges::contains(modes, better) ? better : mode_;
  }
  for (const VkSurfaceFormatKHR offered : list_of<VkSurfaceFormatKHR>(
           vkGetPhysicalDeviceSurfaceFormatsKHR, device.physical(), device.instance().surface())) {
    if (offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
        (offered.format == VK_FORMAT_B8G8R8A8_UNORM ||
         offered.format == VK_FORMAT_R8G8B8A8_UNORM)) {
      format_ = offered;
      return;
    }
  }
  throw Failure("the display offers no 8-bit colour format");
}

void Swapchain::rebuild(IVec2 window_size) {
  device_.wait_until_idle();
  VkSurfaceCapabilitiesKHR limits;
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), device_.instance().surface(),
                                                  &limits),
        "ask about the window");
  const VkExtent2D extent{std::clamp<std::uint32_t>(window_size.x, limits.minImageExtent.width,
                                                    limits.maxImageExtent.width),
                          std::clamp<std::uint32_t>(window_size.y, limits.minImageExtent.height,
                                                    limits.maxImageExtent.height)};
  images_.clear();
  drawn_.clear();
  built_for_ = {};
  if (extent.width == 0 || extent.height == 0) {
    return;
  }
  const auto old = std::move(swapchain_);
  const std::uint32_t most_images = limits.maxImageCount > 0 ? limits.maxImageCount : UINT32_MAX;
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = device_.instance().surface(),
      .minImageCount = std::clamp(3U, limits.minImageCount, most_images),
      .imageFormat = format_.format,
      .imageColorSpace = format_.colorSpace,
      .imageExtent = extent,
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
      .preTransform = limits.currentTransform,
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(
          1U << std::countr_zero(limits.supportedCompositeAlpha)),
      .presentMode = mode_,
      .clipped = VK_TRUE,
      .oldSwapchain = *old};
  VkDevice device = device_.handle();
  check(vkCreateSwapchainKHR(device, &info, nullptr, swapchain_.receive(device)),
        "make the window's images");
  const ImageSettings settings{IVec2(extent.width, extent.height), format_.format, info.imageUsage};
  for (VkImage image : list_of<VkImage>(vkGetSwapchainImagesKHR, device, *swapchain_)) {
    images_.emplace_back(device_, settings, image);
    drawn_.push_back(make_semaphore(device));
  }
  built_for_ = window_size;
}

Image* Swapchain::acquire(IVec2 window_size, VkSemaphore acquired) {
  if (window_size != built_for_) {
    rebuild(window_size);
  }
  if (images_.empty()) {
    return nullptr;
  }
  const VkResult result = vkAcquireNextImageKHR(device_.handle(), *swapchain_, UINT64_MAX, acquired,
                                                nullptr, &current_);
  if (result == VK_ERROR_OUT_OF_DATE_KHR) {
    built_for_ = {};
    return nullptr;
  }
  check(result, "get the window's next image");
  images_[current_].mark_acquired();
  return &images_[current_];
}

void Swapchain::present() {
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &*drawn_[current_],
                              .swapchainCount = 1,
                              .pSwapchains = &*swapchain_,
                              .pImageIndices = &current_};
  const VkResult result = vkQueuePresentKHR(device_.queue(), &info);
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    built_for_ = {};
  } else {
    check(result, "show a frame");
  }
}

}  // namespace sprawl::gpu
