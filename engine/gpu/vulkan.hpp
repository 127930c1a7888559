// Vulkan's C API, with ownership of its handles and one way for its calls to fail.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace sprawl::gpu {

/// A lost device or exhausted memory can fail any call, and no caller can carry on. So a failure
/// is thrown, and `guarded` makes a `Result` of it at the renderer's edge.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `action` completes "cannot ...".
void check(VkResult result, std::string_view action);

template <class Work>
[[nodiscard]] auto guarded(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const Failure& failure) {
    return fail("{}", failure.what());
  }
}

/// Owns a handle that is freed by `destroy(parent, handle, nullptr)`.
template <class Handle, auto destroy, class Parent = VkDevice>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept
      : parent_(other.parent_), handle_(std::exchange(other.handle_, nullptr)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(parent_, other.parent_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() {
    if (handle_ != nullptr) {
      destroy(parent_, handle_, nullptr);
    }
  }

  /// Where a call that creates the handle puts it.
  [[nodiscard]] Handle* receive(Parent parent) {
    *this = Owned();
    parent_ = parent;
    return &handle_;
  }
  [[nodiscard]] const Handle& operator*() const { return handle_; }

 private:
  Parent parent_ = nullptr;
  Handle handle_ = nullptr;
};

using Fence = Owned<VkFence, vkDestroyFence>;
using ImageView = Owned<VkImageView, vkDestroyImageView>;
using Pipeline = Owned<VkPipeline, vkDestroyPipeline>;
using Sampler = Owned<VkSampler, vkDestroySampler>;
using Semaphore = Owned<VkSemaphore, vkDestroySemaphore>;

/// Calls one of Vulkan's listing functions twice: for the count, then for the items.
template <class Item, class List, class... Arguments>
[[nodiscard]] std::vector<Item> list_of(List list, Arguments... arguments) {
  std::uint32_t count = 0;
  list(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  list(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

[[nodiscard]] Semaphore make_semaphore(VkDevice device);

}  // namespace sprawl::gpu
