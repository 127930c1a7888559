// A vector for hot arrays of many megabytes: aligned to cache lines, and in huge pages once large,
// so that scattered accesses do not also miss in the address translation cache.
#pragma once

#include <cstddef>
#include <vector>

namespace sprawl {

[[nodiscard]] void* allocate_large(std::size_t bytes);
void free_large(void* memory, std::size_t bytes);

template <class Value>
struct LargeAllocator {
  using value_type = Value;

  LargeAllocator() = default;
  template <class Other>
  explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  [[nodiscard]] Value* allocate(std::size_t count) {
    return static_cast<Value*>(allocate_large(count * sizeof(Value)));
  }
  void deallocate(Value* values, std::size_t count) { free_large(values, count * sizeof(Value)); }
  bool operator==(const LargeAllocator&) const = default;
};

template <class Value>
using LargeVector = std::vector<Value, LargeAllocator<Value>>;

}  // namespace sprawl
