// One submission's commands, with the memory and the timers that last as long as they do.
#pragma once

#include <cstring>
#include <span>

#include "gpu/buffer.hpp"
#include "gpu/image.hpp"

namespace sprawl::gpu {

/// Memory that the processor writes and the GPU reads, for one submission.
struct Scratch {
  VkBuffer buffer = nullptr;
  VkDeviceSize offset = 0;
  VkDeviceAddress address = 0;
  std::span<std::byte> bytes;
};

struct PassTime {
  const char* name = nullptr;
  float milliseconds = 0.0F;
  std::uint32_t draw_calls = 0;
  std::uint32_t triangles = 0;  ///< As the device counts them. A line counts as one.
};

/// Depth is reversed, so it is cleared to zero. The size is that of the first image given.
struct RenderTargets {
  Image* colour = nullptr;
  Image* depth = nullptr;
  Image* resolved_colour = nullptr;  ///< If given, `colour` has several samples and is not kept.
  Image* resolved_depth = nullptr;
  std::uint32_t depth_layer = 0;
  bool keep_colour = false;   ///< Or else what `colour` held is lost.
  bool clear_colour = false;  ///< To zeros.
  bool keep_depth = false;
  bool keep_samples = false;  ///< Even though they are resolved, for a later pass to keep.
};

class Recording {
 public:
  explicit Recording(const Device& device);

  [[nodiscard]] VkCommandBuffer commands() const { return commands_; }

  /// Waits until the GPU has done the last submission. Returns its times, if it has not yet.
  std::vector<PassTime> wait();
  /// Must follow `wait`. Uploads wait for whatever earlier submissions read.
  void begin();
  /// Colour output and stretching wait for `acquired`, and `drawn` is signalled after them.
  /// Both may be null.
  void submit(VkSemaphore acquired = nullptr, VkSemaphore drawn = nullptr);

  [[nodiscard]] Scratch scratch(std::size_t size);
  template <class Values>
  [[nodiscard]] Scratch scratch_with(const Values& values) {
    const std::span bytes = std::as_bytes(std::span(values));
    const Scratch place = scratch(bytes.size());
    if (!bytes.empty()) {
      std::memcpy(place.bytes.data(), bytes.data(), bytes.size());
    }
    return place;
  }

  /// Uploads of one recording must not overlap.
  void upload(const Scratch& source, const Buffer& target, std::size_t offset);
  /// The source offsets of `regions` count from the start of `source`.
  void upload(const Scratch& source, const Buffer& target, std::vector<VkBufferCopy> regions);
  void upload(const Scratch& source, Image& target, IVec2 corner, IVec2 size,
              std::uint32_t mip_level = 0);
  void download(Image& source, const Buffer& target);
  /// Fills `target` with `source`, filtered.
  void stretch(Image& source, Image& target);

  /// Keeps a buffer that commands may still use until they are done.
  void retire(Buffer buffer) { retired_.push_back(std::move(buffer)); }
  void retire(Image image) { retired_images_.push_back(std::move(image)); }

  /// Makes all that the stages `before` wrote visible to the stages `after`.
  void barrier(VkPipelineStageFlags2 before, VkPipelineStageFlags2 after);

  void begin_rendering(const RenderTargets& targets);
  void bind(const Pipeline& pipeline, VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_GRAPHICS) {
    vkCmdBindPipeline(commands_, point, *pipeline);
  }
  void bind_vertices(std::uint32_t stream, VkBuffer buffer, VkDeviceSize offset = 0) {
    vkCmdBindVertexBuffers(commands_, stream, 1, &buffer, &offset);
  }
  /// With no buffers: the shader makes up the vertices.
  void draw(std::uint32_t vertices, std::uint32_t instances = 1) {
    vkCmdDraw(commands_, vertices, instances, 0, 0);
    ++draw_calls_;
  }
  void draw_indexed(std::uint32_t indices, std::uint32_t instances) {
    vkCmdDrawIndexed(commands_, indices, instances, 0, 0, 0);
    ++draw_calls_;
  }
  /// Indexed draws, in one call.
  void draw_list(std::span<const VkDrawIndexedIndirectCommand> draws);
  /// Indexed draws, whose commands and count are both in `buffer`.
  void draw_indirect(const Buffer& buffer, std::size_t commands_offset, std::size_t count_offset,
                     std::uint32_t most) {
    vkCmdDrawIndexedIndirectCount(commands_, buffer.handle(), commands_offset, buffer.handle(),
                                  count_offset, most, sizeof(VkDrawIndexedIndirectCommand));
    ++draw_calls_;
  }
  void end_rendering() { vkCmdEndRendering(commands_); }
  /// Draws one triangle over all of `image`, which is then ready to be sampled.
  void fill(Image& image, const Pipeline& pipeline);

  /// Measures the commands since the last call under `name`, a literal. Nothing may be rendering.
  void end_pass(const char* name);

  /// Both count from `begin`.
  [[nodiscard]] std::uint32_t draw_calls() const { return draw_calls_; }
  [[nodiscard]] std::size_t scratch_bytes() const { return scratch_bytes_; }

 private:
  const Device& device_;
  Owned<VkCommandPool, vkDestroyCommandPool> pool_;
  VkCommandBuffer commands_ = nullptr;
  Fence done_;
  bool submitted_ = false;
  Owned<VkQueryPool, vkDestroyQueryPool> timestamps_;
  Owned<VkQueryPool, vkDestroyQueryPool> primitives_;
  std::vector<PassTime> passes_;
  Buffer scratch_;
  std::size_t scratch_used_ = 0;
  std::size_t scratch_bytes_ = 0;
  std::uint32_t draw_calls_ = 0;
  std::uint32_t draw_calls_before_pass_ = 0;
  std::vector<Buffer> retired_;
  std::vector<Image> retired_images_;
};

}  // namespace sprawl::gpu
