#include "gpu/device.hpp"

#include <vma/vk_mem_alloc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "platform/environment.hpp"

namespace sprawl::gpu {
namespace {

struct Features {
  Features() = default;
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  VkPhysicalDeviceVulkan13Features of_1_3{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features of_1_2{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &of_1_3};
  VkPhysicalDeviceFeatures2 chain{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                  .pNext = &of_1_2};

  [[nodiscard]] auto needed() {
    return std::array{&of_1_3.dynamicRendering,
                      &of_1_3.synchronization2,
                      &of_1_3.maintenance4,
                      &of_1_3.shaderDemoteToHelperInvocation,
                      &of_1_2.bufferDeviceAddress,
                      &of_1_2.descriptorBindingPartiallyBound,
                      &of_1_2.drawIndirectCount,
                      &of_1_2.runtimeDescriptorArray,
                      &of_1_2.shaderSampledImageArrayNonUniformIndexing,
                      &of_1_2.scalarBlockLayout,
                      &chain.features.depthClamp,
                      &chain.features.drawIndirectFirstInstance,
                      &chain.features.multiDrawIndirect,
                      &chain.features.pipelineStatisticsQuery,
                      &chain.features.samplerAnisotropy,
                      &chain.features.textureCompressionBC};
  }
};

bool has_needed_features(VkPhysicalDevice device) {
  Features features;
  vkGetPhysicalDeviceFeatures2(device, &features.chain);
  return std::ranges::all_of(features.needed(), [](const VkBool32* has) { return *has != 0; });
}

std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice device, VkSurfaceKHR surface) {
  constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families =
      list_of<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    VkBool32 presents = VK_TRUE;
    if (surface != nullptr &&
        vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &presents) != VK_SUCCESS) {
      continue;
    }
    if ((families[family].queueFlags & needed) == needed && presents == VK_TRUE &&
        families[family].timestampValidBits > 0) {
      return family;
    }
  }
  return std::nullopt;
}

int preference_for(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return 0;
    default:
      return 1;
  }
}

}  // namespace

void Device::Destroy::operator()(VkDevice device) const {
  vkDestroyDevice(device, nullptr);
}
void Device::Destroy::operator()(VmaAllocator allocator) const {
  vmaDestroyAllocator(allocator);
}

Device::Device(const Window* window, bool validation) {
  if (!choose_physical_device(window, validation)) {
    const Path software = offer_software_driver();
    if (!choose_physical_device(window, validation)) {
      throw Failure(fmt::format("no Vulkan 1.3 driver can draw {}, not even the one in {}",
                                window != nullptr ? "in this window" : "here", software.string()));
    }
  }
  create_logical_device();

  const VmaAllocatorCreateInfo info{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                    .physicalDevice = physical_,
                                    .device = handle(),
                                    .preferredLargeHeapBlockSize = 32U << 20U,
                                    .instance = instance_->handle(),
                                    .vulkanApiVersion = VK_API_VERSION_1_3};
  VmaAllocator allocator = nullptr;
  check(vmaCreateAllocator(&info, &allocator), "manage video memory");
  allocator_.reset(allocator);
}

bool Device::choose_physical_device(const Window* window, bool validation) {
  instance_.reset();
  instance_ = std::make_unique<Instance>(window, validation);
  if (instance_->handle() == nullptr || (window != nullptr && instance_->surface() == nullptr)) {
    return false;
  }
  int best = -1;
  for (VkPhysicalDevice device :
       list_of<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_->handle())) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !has_needed_features(device)) {
      continue;
    }
    const std::optional<std::uint32_t> family = find_queue_family(device, instance_->surface());
    if (family && preference_for(properties.deviceType) > best) {
      best = preference_for(properties.deviceType);
      physical_ = device;
      properties_ = properties;
      queue_family_ = *family;
    }
  }
  return best >= 0;
}

void Device::create_logical_device() {
  Features features;
  for (VkBool32* feature : features.needed()) {
    *feature = VK_TRUE;
  }
  const float priority = 1.0F;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features.chain,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = instance_->surface() != nullptr ? 1U : 0U,
                                .ppEnabledExtensionNames = &swapchain};
  VkDevice device = nullptr;
  check(vkCreateDevice(physical_, &info, nullptr, &device), "open the GPU");
  device_.reset(device);
  vkGetDeviceQueue(device, queue_family_, 0, &queue_);
}

VkSampleCountFlagBits Device::samples_up_to(int wanted) const {
  const VkSampleCountFlags offered = properties_.limits.framebufferColorSampleCounts &
                                     properties_.limits.framebufferDepthSampleCounts;
  auto samples = std::bit_floor(static_cast<unsigned>(std::max(wanted, 1)));
  while (samples > 1 && (offered & samples) == 0) {
    samples /= 2;
  }
  return static_cast<VkSampleCountFlagBits>(samples);
}

std::uint64_t Device::allocated_bytes() const {
  std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
  vmaGetHeapBudgets(allocator(), heaps.data());
  std::uint64_t bytes = 0;
  for (const VmaBudget& heap : heaps) {
    bytes += heap.statistics.blockBytes;
  }
  return bytes;
}

}  // namespace sprawl::gpu
