// Compiles the Vulkan Memory Allocator, which comes as a header.
#define VMA_IMPLEMENTATION
#define VMA_VULKAN_VERSION 1003000
#define VMA_STATS_STRING_ENABLED 0
#include <vma/vk_mem_alloc.h>
