#include "gpu/instance.hpp"

#include "core/log.hpp"
#include "core/process.hpp"
#include "platform/environment.hpp"
#include "platform/window.hpp"

namespace sprawl::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VkBool32 report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                const VkDebugUtilsMessengerCallbackDataEXT* message, void* errors) {
  ++*static_cast<std::atomic<std::uint32_t>*>(errors);
  log_line(LogLevel::error, fmt::format("Vulkan validation: {}", message->pMessage));
  return VK_FALSE;
}

template <class Function>
Function function_named(VkInstance instance, const char* name) {
  return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

}  // namespace

Instance::Instance(const Window* window, bool validation) {
  std::vector<const char*> extensions;
  if (window != nullptr) {
    extensions.append_range(window->vulkan_extensions());
  }
  if (validation) {
    add_to_search_path("VK_ADD_LAYER_PATH", resource_path("layers"));
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  }
  const VkBool32 on = VK_TRUE;
  const VkLayerSettingEXT hazards{validation_layer, "validate_sync",
                                  VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on};
  const VkLayerSettingsCreateInfoEXT layer_settings{
      .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
      .settingCount = 1,
      .pSettings = &hazards};
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "Sprawl",
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = validation ? &layer_settings : nullptr,
      .pApplicationInfo = &application,
      .enabledLayerCount = validation ? 1U : 0U,
      .ppEnabledLayerNames = &validation_layer,
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER || result == VK_ERROR_EXTENSION_NOT_PRESENT) {
    instance_ = nullptr;
    return;
  }
  check(result, "start Vulkan");

  if (validation) {
    const VkDebugUtilsMessengerCreateInfoEXT messages{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = &validation_errors_};
    check(function_named<PFN_vkCreateDebugUtilsMessengerEXT>(
              instance_, "vkCreateDebugUtilsMessengerEXT")(instance_, &messages, nullptr,
                                                           &messenger_),
          "listen to the validation layer");
  }
  if (window != nullptr) {
    surface_ = window->create_vulkan_surface(instance_).value_or(nullptr);
  }
}

Instance::~Instance() {
  if (surface_ != nullptr) {
    vkDestroySurfaceKHR(instance_, surface_, nullptr);
  }
  if (messenger_ != nullptr) {
    function_named<PFN_vkDestroyDebugUtilsMessengerEXT>(
        instance_, "vkDestroyDebugUtilsMessengerEXT")(instance_, messenger_, nullptr);
  }
  vkDestroyInstance(instance_, nullptr);
}

}  // namespace sprawl::gpu
