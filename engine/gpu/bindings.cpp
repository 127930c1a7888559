#include "gpu/bindings.hpp"

#include <array>

namespace sprawl::gpu {

Bindings::Bindings(const Device& device, std::uint32_t textures, std::uint32_t sets)
    : device_(device.handle()), table_binding_(textures + 1), sets_(sets) {
  std::vector<VkDescriptorSetLayoutBinding> bindings{
      {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL}};
  for (std::uint32_t texture = 1; texture <= textures; ++texture) {
    bindings.push_back(
        {texture, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_ALL});
  }
  bindings.push_back({table_binding_, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, table_size,
                      VK_SHADER_STAGE_FRAGMENT_BIT});
  std::vector<VkDescriptorBindingFlags> flags(bindings.size());
  flags.back() = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
  const VkDescriptorSetLayoutBindingFlagsCreateInfo with_gaps{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
      .bindingCount = table_binding_ + 1,
      .pBindingFlags = flags.data()};
  const VkDescriptorSetLayoutCreateInfo set_layout{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .pNext = &with_gaps,
      .bindingCount = table_binding_ + 1,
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
      {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sets},
       {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, (textures + table_size) * sets}}};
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
                                       .dstBinding = table_binding_,
                                       .dstArrayElement = index,
                                       .descriptorCount = 1,
                                       .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                       .pImageInfo = &image};
      vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
  }
}

void Bindings::bind(Recording& recording, std::uint32_t set, const Scratch& uniforms,
                    std::span<const Texture> textures) const {
  const VkDescriptorBufferInfo block{uniforms.buffer, uniforms.offset, uniforms.bytes.size()};
  std::vector<VkWriteDescriptorSet> writes{{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = sets_[set],
                                            .descriptorCount = 1,
                                            .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                            .pBufferInfo = &block}};
  std::vector<VkDescriptorImageInfo> images(textures.size());
  for (std::uint32_t index = 0; index < textures.size(); ++index) {
    images[index] = {textures[index].sampler, textures[index].view,
                     VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};
    writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                      .dstSet = sets_[set],
                      .dstBinding = index + 1,
                      .descriptorCount = 1,
                      .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                      .pImageInfo = &images[index]});
  }
  vkUpdateDescriptorSets(device_, writes.size(), writes.data(), 0, nullptr);
  for (const auto point : {VK_PIPELINE_BIND_POINT_GRAPHICS, VK_PIPELINE_BIND_POINT_COMPUTE}) {
    vkCmdBindDescriptorSets(recording.commands(), point, layout(), 0, 1, &sets_[set], 0, nullptr);
  }
}

}  // namespace sprawl::gpu
