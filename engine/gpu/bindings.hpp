// What every shader can reach: blocks of uniforms, named textures, a table of textures
// picked by number, and push constants, which carry the addresses of all other buffers.
#pragma once

#include "gpu/recording.hpp"

namespace sprawl::gpu {

struct Texture {
  VkImageView view = nullptr;
  VkSampler sampler = nullptr;
};

class Bindings {
 public:
  static constexpr std::uint32_t push_constant_size = 128;
  static constexpr std::uint32_t table_size = 4096;
  /// The blocks have the first bindings, the named textures follow, and the table comes last.
  static constexpr std::uint32_t block_count = 12;
  static constexpr std::uint32_t texture_count = 36;

  /// There is one set for each frame in flight. Every pipeline is specialised with `level`.
  Bindings(const Device& device, std::uint32_t sets, std::int32_t level);

  [[nodiscard]] std::int32_t level() const { return level_; }
  [[nodiscard]] VkDevice device() const { return device_; }
  [[nodiscard]] VkPipelineLayout layout() const { return *layout_; }

  /// Writes the entries that have a view to the table of a set that the GPU is done with.
  void fill_table(std::uint32_t set, std::span<const Texture> table) const;

  /// Fills a set that the GPU is done with, and binds it for graphics and compute.
  void bind(Recording& recording, std::uint32_t set, std::span<const VkDescriptorBufferInfo> blocks,
            std::span<const Texture> textures) const;

  template <class Constants>
  void push(Recording& recording, const Constants& constants) const {
    static_assert(sizeof constants <= push_constant_size);
    vkCmdPushConstants(recording.commands(), layout(), VK_SHADER_STAGE_ALL, 0, sizeof constants,
                       &constants);
  }

 private:
  VkDevice device_;
  std::int32_t level_;
  Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> set_layout_;
  Owned<VkPipelineLayout, vkDestroyPipelineLayout> layout_;
  Owned<VkDescriptorPool, vkDestroyDescriptorPool> pool_;
  std::vector<VkDescriptorSet> sets_;
};

}  // namespace sprawl::gpu
