#include "gpu/buffer.hpp"

#include <vma/vk_mem_alloc.h>

namespace sprawl::gpu {
namespace {

VmaAllocationCreateInfo placement_in(Memory memory) {
  if (memory == Memory::device) {
    return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
  }
  const VmaAllocationCreateFlags access =
      memory == Memory::upload ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                               : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
  return {.flags = access | VMA_ALLOCATION_CREATE_MAPPED_BIT,
          .usage = VMA_MEMORY_USAGE_AUTO,
          .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
}

}  // namespace

Buffer::Buffer(const Device& device, std::size_t size, Memory memory) : size_(size) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  const VmaAllocationCreateInfo placement = placement_in(memory);
  VkBuffer buffer = nullptr;
  VmaAllocation allocation = nullptr;
  VmaAllocationInfo placed;
  check(vmaCreateBuffer(device.allocator(), &info, &placement, &buffer, &allocation, &placed),
        "make a buffer");
  allocation_ = {allocation, {device.allocator(), buffer}};
  data_ = static_cast<std::byte*>(placed.pMappedData);
  const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                          .buffer = buffer};
  address_ = vkGetBufferDeviceAddress(device.handle(), &address);
}

void Buffer::Destroy::operator()(VmaAllocation allocation) const {
  vmaDestroyBuffer(allocator, buffer, allocation);
}

void Range::Free::operator()(VmaVirtualAllocation allocation) const {
  vmaVirtualFree(block, allocation);
}

void RangeAllocator::Destroy::operator()(VmaVirtualBlock block) const {
  vmaDestroyVirtualBlock(block);
}

RangeAllocator::RangeAllocator(std::uint32_t capacity) {
  const VmaVirtualBlockCreateInfo info{.size = capacity};
  VmaVirtualBlock block = nullptr;
  check(vmaCreateVirtualBlock(&info, &block), "share out a buffer");
  block_.reset(block);
}

std::optional<Range> RangeAllocator::allocate(std::size_t count) {
  Range range;
  if (count == 0) {
    return range;
  }
  const VmaVirtualAllocationCreateInfo info{.size = count};
  VmaVirtualAllocation allocation = nullptr;
  VkDeviceSize first = 0;
  if (vmaVirtualAllocate(block_.get(), &info, &allocation, &first) != VK_SUCCESS) {
    return std::nullopt;
  }
  range.allocation_ = {allocation, {block_.get()}};
  range.first_ = static_cast<std::uint32_t>(first);
  range.count_ = static_cast<std::uint32_t>(count);
  return range;
}

std::uint32_t RangeAllocator::used() const {
  VmaStatistics statistics;
  vmaGetVirtualBlockStatistics(block_.get(), &statistics);
  return static_cast<std::uint32_t>(statistics.allocationBytes);
}

}  // namespace sprawl::gpu
