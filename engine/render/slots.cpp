#include "render/slots.hpp"

#include <algorithm>

namespace sprawl {

Slots::Slots(const gpu::Device& device, float anisotropy)
    : samplers_{gpu::make_sampler(device, gpu::Sampling::nearest),
                gpu::make_sampler(device, gpu::Sampling::linear),
                gpu::make_sampler(device, gpu::Sampling::tiled, anisotropy),
                gpu::make_sampler(device, gpu::Sampling::shadow)},
      black_(device, {IVec2(1)}),
      zeros_(device, largest_block, gpu::Memory::upload) {
  std::fill_n(zeros_.data(), largest_block, std::byte{0});
}

void Slots::begin(gpu::Recording& recording) {
  if (!std::exchange(painted_, true)) {
    recording.upload(recording.scratch_with(std::array<std::byte, 4>{}), black_, {}, IVec2(1));
  }
  images_.fill({.image = &black_});
  blocks_.fill({zeros_.handle(), 0, largest_block});
}

void Slots::put(std::string_view name, std::uint32_t binding, gpu::Image& image,
                gpu::Sampling sampling) {
  Filled& slot = images_.at(binding - gpu::Bindings::block_count);
  require(slot.name.empty(), "two images have bindings of their own");
  slot = {name, &image, sampling};
}

void Slots::put(std::uint32_t binding, const gpu::Scratch& block) {
  require(blocks_.at(binding).buffer == zeros_.handle(), "two blocks have bindings of their own");
  require(block.bytes.size() <= largest_block, "every device can bind the block");
  blocks_[binding] = {block.buffer, block.offset, block.bytes.size()};
}

void Slots::bind(gpu::Recording& recording, const gpu::Bindings& bindings, std::uint32_t set) {
  std::array<gpu::Texture, gpu::Bindings::texture_count> textures;
  for (std::size_t index = 0; index < textures.size(); ++index) {
    const Filled& slot = images_[index];
    slot.image->use_as(recording.commands(), gpu::Use::sampled);
    textures[index] = {slot.image->view(), *samplers_[std::to_underlying(slot.sampling)]};
  }
  bindings.bind(recording, set, blocks_, textures);
}

void Slots::finish_writing(gpu::Recording& recording, std::span<const std::string_view> names) {
  for (const Filled& slot : images_) {
    if (std::ranges::contains(names, slot.name)) {
      slot.image->use_as(recording.commands(), gpu::Use::sampled);
    }
  }
}

}  // namespace sprawl
