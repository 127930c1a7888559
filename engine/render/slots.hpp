// The images and uniform blocks that a frame's shaders can reach, by their bindings.
#pragma once

#include <array>
#include <string_view>

#include "gpu/bindings.hpp"

namespace sprawl {

/// A slot that is left empty for a frame holds zeros: a block of them, or a black `sampler2D`.
class Slots {
 public:
  Slots(const gpu::Device& device, float anisotropy);

  /// Empties every slot.
  void begin(gpu::Recording& recording);
  /// `name` is a literal. The image must last until the frame is done.
  void put(std::string_view name, std::uint32_t binding, gpu::Image& image, gpu::Sampling sampling);
  /// `block` is at most `largest_block` bytes of the recording's scratch memory.
  void put(std::uint32_t binding, const gpu::Scratch& block);

  /// Makes every image ready to be sampled, and binds the set.
  void bind(gpu::Recording& recording, const gpu::Bindings& bindings, std::uint32_t set);
  /// Makes those of the names that are images ready to be sampled again.
  void finish_writing(gpu::Recording& recording, std::span<const std::string_view> names);

  static constexpr std::size_t largest_block = 16384;

 private:
  struct Filled {
    std::string_view name;
    gpu::Image* image = nullptr;
    gpu::Sampling sampling = gpu::Sampling::nearest;
  };

  std::array<gpu::Sampler, 4> samplers_;  ///< By `gpu::Sampling`.
  gpu::Image black_;
  bool painted_ = false;
  gpu::Buffer zeros_;
  std::array<Filled, gpu::Bindings::texture_count> images_;
  std::array<VkDescriptorBufferInfo, gpu::Bindings::block_count> blocks_{};
};

}  // namespace sprawl
