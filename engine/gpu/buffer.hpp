// GPU buffers, and the sharing out of ranges within one.
#pragma once

#include <cstddef>
#include <optional>

#include "gpu/device.hpp"

struct VmaAllocation_T;
struct VmaVirtualBlock_T;
struct VmaVirtualAllocation_T;

namespace sprawl::gpu {

enum class Memory {
  device,    ///< Only the GPU reaches it.
  upload,    ///< The processor writes it, in order.
  readback,  ///< The processor reads it.
};

/// Serves any use: vertices, indices, uniforms, indirect draws, copies, and access by address.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Device& device, std::size_t size, Memory memory);

  [[nodiscard]] VkBuffer handle() const { return allocation_.get_deleter().buffer; }
  [[nodiscard]] VkDeviceAddress address() const { return address_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Null for device memory.
  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  struct Destroy {
    VmaAllocator_T* allocator;
    VkBuffer buffer;
    void operator()(VmaAllocation_T* allocation) const;
  };

  std::unique_ptr<VmaAllocation_T, Destroy> allocation_;
  VkDeviceAddress address_ = 0;
  std::size_t size_ = 0;
  std::byte* data_ = nullptr;
};

/// Elements of a `RangeAllocator`, which must outlive it. They are freed with it.
class Range {
 public:
  [[nodiscard]] std::uint32_t first() const { return first_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

 private:
  friend class RangeAllocator;
  struct Free {
    VmaVirtualBlock_T* block;
    void operator()(VmaVirtualAllocation_T* allocation) const;
  };

  std::unique_ptr<VmaVirtualAllocation_T, Free> allocation_;
  std::uint32_t first_ = 0;
  std::uint32_t count_ = 0;
};

class RangeAllocator {
 public:
  explicit RangeAllocator(std::uint32_t capacity);

  /// Nothing if no gap is large enough.
  [[nodiscard]] std::optional<Range> allocate(std::size_t count);
  [[nodiscard]] std::uint32_t used() const;

 private:
  struct Destroy {
    void operator()(VmaVirtualBlock_T* block) const;
  };

  std::unique_ptr<VmaVirtualBlock_T, Destroy> block_;
};

}  // namespace sprawl::gpu
