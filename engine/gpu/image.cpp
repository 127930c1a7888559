#include "gpu/image.hpp"

#include <vma/vk_mem_alloc.h>

namespace sprawl::gpu {
namespace {

struct Access {
  VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 access = VK_ACCESS_2_NONE;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

Access access_of(Use use) {
  constexpr VkPipelineStageFlags2 output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
  constexpr VkAccessFlags2 colour =
      VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT;
  switch (use) {
    case Use::none:
      return {};
    case Use::acquired:
      return {output};
    case Use::sampled:
      return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
                  VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
              VK_ACCESS_2_SHADER_SAMPLED_READ_BIT, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};
    case Use::colour_target:
      return {output, colour, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
    case Use::depth_target:  // Vulkan counts resolving depth as colour output.
      return {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                  VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT | output,
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                  VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | colour,
              VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
    case Use::copy_source:
      return {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
              VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    case Use::copy_target:
      return {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
              VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
    case Use::presented:
      return {output, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  }
  std::unreachable();
}

}  // namespace

void Image::Destroy::operator()(VmaAllocation allocation) const {
  vmaDestroyImage(allocator, image, allocation);
}

Image::Image(const Device& device, const ImageSettings& settings) : settings_(settings) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = settings.format,
                               .extent = {static_cast<std::uint32_t>(settings.size.x),
                                          static_cast<std::uint32_t>(settings.size.y), 1},
                               .mipLevels = settings.mip_levels,
                               .arrayLayers = std::max(settings.array_layers, 1U),
                               .samples = settings.samples,
                               .usage = settings.usage};
  const VmaAllocationCreateInfo placement{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
  VmaAllocation allocation = nullptr;
  check(vmaCreateImage(device.allocator(), &info, &placement, &image_, &allocation, nullptr),
        "make an image");
  allocation_ = {allocation, {device.allocator(), image_}};
  make_views(device);
}

Image::Image(const Device& device, const ImageSettings& settings, VkImage borrowed)
    : settings_(settings), image_(borrowed) {
  make_views(device);
}

VkImageSubresourceRange Image::whole() const {
  const bool depth = (settings_.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  return {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

void Image::make_views(const Device& device) {
  VkImageViewCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = image_,
      .viewType = settings_.array_layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
      .format = settings_.format,
      .subresourceRange = whole()};
  const auto make = [&](ImageView& view) {
    check(vkCreateImageView(device.handle(), &info, nullptr, view.receive(device.handle())),
          "make an image view");
  };
  make(view_);
  info.viewType = VK_IMAGE_VIEW_TYPE_2D;
  info.subresourceRange.layerCount = 1;
  for (std::uint32_t layer = 0; layer < settings_.array_layers; ++layer) {
    info.subresourceRange.baseArrayLayer = layer;
    make(layer_views_.emplace_back());
  }
}

void Image::use_as(VkCommandBuffer commands, Use use) {
  if (use == use_ && (use == Use::sampled || use == Use::copy_target)) {
    return;
  }
  const Access before = access_of(std::exchange(use_, use));
  const Access after = access_of(use);
  const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                      .srcStageMask = before.stages,
                                      .srcAccessMask = before.access,
                                      .dstStageMask = after.stages,
                                      .dstAccessMask = after.access,
                                      .oldLayout = before.layout,
                                      .newLayout = after.layout,
                                      .image = image_,
                                      .subresourceRange = whole()};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .imageMemoryBarrierCount = 1,
                                    .pImageMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
}

namespace {

VkSamplerCreateInfo sampler_settings(const Device& device, Sampling sampling, float anisotropy) {
  const VkFilter filter = sampling == Sampling::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
  const bool tiled = sampling == Sampling::tiled;
  const VkSamplerAddressMode edges =
      tiled ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = filter,
          .minFilter = filter,
          .mipmapMode = tiled && anisotropy > 1.0F ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                   : VK_SAMPLER_MIPMAP_MODE_NEAREST,
          .addressModeU = edges,
          .addressModeV = edges,
          .addressModeW = edges,
          .anisotropyEnable = anisotropy > 1.0F,
          .maxAnisotropy = std::min(anisotropy, device.properties().limits.maxSamplerAnisotropy),
          .compareEnable = sampling == Sampling::shadow,
          .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
          .maxLod = tiled ? VK_LOD_CLAMP_NONE : 0.0F};
}

Sampler sampler_from(const Device& device, const VkSamplerCreateInfo& info) {
  Sampler sampler;
  check(vkCreateSampler(device.handle(), &info, nullptr, sampler.receive(device.handle())),
        "make a sampler");
  return sampler;
}

}  // namespace

Sampler make_sampler(const Device& device, Sampling sampling, float anisotropy) {
  return sampler_from(device, sampler_settings(device, sampling, anisotropy));
}

Sampler make_sampler(const Device& device, VkSamplerAddressMode across, VkSamplerAddressMode down,
                     VkFilter magnified, float anisotropy) {
  VkSamplerCreateInfo info = sampler_settings(device, Sampling::tiled, anisotropy);
  info.addressModeU = across;
  info.addressModeV = down;
  info.magFilter = magnified;
  // Some drivers blur whatever is anisotropic.
  info.anisotropyEnable = anisotropy > 1.0F && magnified == VK_FILTER_LINEAR;
  return sampler_from(device, info);
}

}  // namespace sprawl::gpu
