#include "gpu/bindings.hpp"

#include <array>

namespace sprawl::gpu {
namespace {

constexpr std::uint32_t table_binding = Bindings::block_count + Bindings::texture_count;

VkDescriptorType type_of(std::uint32_t binding) {
  return binding < Bindings::block_count ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                         : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

}  // namespace

Bindings::Bindings(const Device& device, std::uint32_t sets, std::int32_t level)
    : device_(device.handle()), level_(level), sets_(sets) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  bindings.reserve(table_binding + 1);
  for (std::uint32_t binding = 0; binding < table_binding; ++binding) {
    bindings.push_back({binding, type_of(binding), 1, VK_SHADER_STAGE_ALL});
  }
  bindings.push_back({table_binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, table_size,
                      VK_SHADER_STAGE_FRAGMENT_BIT});
  std::vector<VkDescriptorBindingFlags> flags(bindings.size());
  flags.back() = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
  const VkDescriptorSetLayoutBindingFlagsCreateInfo with_gaps{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
      .bindingCount = table_binding + 1,
      .pBindingFlags = flags.data()};
  const VkDescriptorSetLayoutCreateInfo set_layout{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .pNext = &with_gaps,
      .bindingCount = table_binding + 1,
      .pBindings = bindings.data()};
  check(vkCreateDescriptorSetLayout(device_, &set_layout, nullptr, set_layout_.receive(device_)),
        "lay out the textures");

  const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, push_constant_size};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &*set_layout_,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
  check(vkCreatePipelineLayout(device_, &layout, nullptr, layout_.receive(device_)),
        "lay out the pipelines");

  const std::array<VkDescriptorPoolSize, 2> sizes{
      {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, block_count * sets},
       {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, (texture_count + table_size) * sets}}};
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = sets,
                                        .poolSizeCount = sizes.size(),
                                        .pPoolSizes = sizes.data()};
  check(vkCreateDescriptorPool(device_, &pool, nullptr, pool_.receive(device_)),
        "make a descriptor pool");
  const std::vector<VkDescriptorSetLayout> layouts(sets, *set_layout_);
  const VkDescriptorSetAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = *pool_,
      .descriptorSetCount = sets,
      .pSetLayouts = layouts.data()};
  check(vkAllocateDescriptorSets(device_, &allocation, sets_.data()), "make descriptor sets");
}

void Bindings::fill_table(std::uint32_t set, std::span<const Texture> table) const {
  for (std::uint32_t index = 0; index < table.size(); ++index) {
    if (table[index].view != nullptr) {
      const VkDescriptorImageInfo image{table[index].sampler, table[index].view,
                                        VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = sets_[set],
                                       .dstBinding = table_binding,
                                       .dstArrayElement = index,
                                       .descriptorCount = 1,
                                       .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                       .pImageInfo = &image};
      vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
  }
}

void Bindings::bind(Recording& recording, std::uint32_t set,
                    std::span<const VkDescriptorBufferInfo> blocks,
                    std::span<const Texture> textures) const {
  require(blocks.size() == block_count && textures.size() == texture_count, "a set is filled");
  std::array<VkWriteDescriptorSet, table_binding> writes{};
  std::array<VkDescriptorImageInfo, texture_count> images{};
  for (std::uint32_t binding = 0; binding < table_binding; ++binding) {
    writes[binding] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                       .dstSet = sets_[set],
                       .dstBinding = binding,
                       .descriptorCount = 1,
                       .descriptorType = type_of(binding)};
    if (binding < block_count) {
      writes[binding].pBufferInfo = &blocks[binding];
    } else {
      const std::uint32_t index = binding - block_count;
      images[index] = {textures[index].sampler, textures[index].view,
                       VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};
      writes[binding].pImageInfo = &images[index];
    }
  }
  vkUpdateDescriptorSets(device_, writes.size(), writes.data(), 0, nullptr);
  for (const auto point : {VK_PIPELINE_BIND_POINT_GRAPHICS, VK_PIPELINE_BIND_POINT_COMPUTE}) {
    vkCmdBindDescriptorSets(recording.commands(), point, layout(), 0, 1, &sets_[set], 0, nullptr);
  }
}

}  // namespace sprawl::gpu
