// Images that remember their last use, so that each new use gets the right barrier; and samplers.
#pragma once

#include "core/math.hpp"
#include "gpu/device.hpp"

struct VmaAllocation_T;

namespace sprawl::gpu {

enum class Use {
  none,
  acquired,
  sampled,
  colour_target,
  depth_target,
  copy_source,
  copy_target,
  presented
};

struct ImageSettings {
  IVec2 size{};
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  std::uint32_t mip_levels = 1;
  std::uint32_t array_layers = 0;  ///< Zero for an image that is no array.
};

class Image {
 public:
  Image() = default;
  Image(const Device& device, const ImageSettings& settings);
  /// Wraps a swapchain's image, without owning it.
  Image(const Device& device, const ImageSettings& settings, VkImage borrowed);

  [[nodiscard]] VkImage handle() const { return image_; }
  [[nodiscard]] VkImageView view() const { return *view_; }
  [[nodiscard]] VkImageView layer_view(std::uint32_t layer) const {
    return layer_views_.empty() ? view() : *layer_views_[layer];
  }
  [[nodiscard]] IVec2 size() const { return settings_.size; }
  [[nodiscard]] VkFormat format() const { return settings_.format; }
  [[nodiscard]] VkImageAspectFlags aspect() const { return whole().aspectMask; }

  /// Records the barrier from the last use. Copies into the image are not kept apart from each
  /// other, so those between two other uses must not overlap.
  void use_as(VkCommandBuffer commands, Use use);
  /// Forgets the contents of a swapchain's image that has just been acquired.
  void mark_acquired() { use_ = Use::acquired; }

 private:
  struct Destroy {
    VmaAllocator_T* allocator;
    VkImage image;
    void operator()(VmaAllocation_T* allocation) const;
  };

  [[nodiscard]] VkImageSubresourceRange whole() const;
  void make_views(const Device& device);

  ImageSettings settings_;
  std::unique_ptr<VmaAllocation_T, Destroy> allocation_;
  VkImage image_ = nullptr;
  ImageView view_;
  std::vector<ImageView> layer_views_;
  Use use_ = Use::none;
};

enum class Sampling {
  nearest,
  linear,
  tiled,   ///< Repeating, with mip levels, which are blended if it is anisotropic.
  shadow,  ///< Compares reversed depths.
};

[[nodiscard]] Sampler make_sampler(const Device& device, Sampling sampling,
                                   float anisotropy = 1.0F);
/// Like `Sampling::tiled`, with its own rule for each direction and for magnifying.
[[nodiscard]] Sampler make_sampler(const Device& device, VkSamplerAddressMode across,
                                   VkSamplerAddressMode down, VkFilter magnified, float anisotropy);

}  // namespace sprawl::gpu
