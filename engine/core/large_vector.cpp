#include "core/large_vector.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace sprawl {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr std::size_t huge_page = std::size_t{2} << 20U;
/// Bytes. Clearing a huge page can take milliseconds, which a smaller array never wins back.
constexpr std::size_t least_huge = 2 * huge_page;

std::size_t round_to_huge_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

}  // namespace

void* allocate_large(std::size_t bytes) {
  if (bytes < least_huge) {
    return ::operator new(bytes, cache_line);
  }
  // Maps a page too many, and trims both ends to a huge page's boundary.
  const std::size_t size = round_to_huge_pages(bytes);
  void* mapped =
      mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) {
    throw std::bad_alloc();
  }
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = round_to_huge_pages(address) - address;
  std::byte* memory = static_cast<std::byte*>(mapped) + lead;
  if (lead > 0) {
    munmap(mapped, lead);
  }
  munmap(memory + size, huge_page - lead);
  madvise(memory, size, MADV_HUGEPAGE);  // Only advice: small pages work too.
  return memory;
}

void free_large(void* memory, std::size_t bytes) {
  if (bytes < least_huge) {
    ::operator delete(memory, cache_line);
  } else {
    munmap(memory, round_to_huge_pages(bytes));
  }
}

}  // namespace sprawl
