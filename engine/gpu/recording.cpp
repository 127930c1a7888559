#include "gpu/recording.hpp"

#include <array>

namespace sprawl::gpu {
namespace {

constexpr std::uint32_t most_timestamps = 48;
constexpr std::size_t scratch_block_size = 4U << 20U;
constexpr std::size_t scratch_alignment = 256;  ///< The most that Vulkan may ask for uniforms.

VkExtent2D extent_of(IVec2 size) {
  return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

VkBufferImageCopy image_region(VkDeviceSize offset, IVec2 corner, IVec2 size,
                               std::uint32_t mip_level) {
  return {.bufferOffset = offset,
          .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip_level, 0, 1},
          .imageOffset = {corner.x, corner.y, 0},
          .imageExtent = {extent_of(size).width, extent_of(size).height, 1}};
}

VkRenderingAttachmentInfo attach(VkCommandBuffer commands, Use use, Image& image,
                                 std::uint32_t layer, Image* resolved) {
  const bool depth = use == Use::depth_target;
  image.use_as(commands, use);
  VkRenderingAttachmentInfo attachment{
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = image.layer_view(layer),
      .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
      .loadOp = depth ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
      .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  if (resolved != nullptr) {
    resolved->use_as(commands, use);
    attachment.resolveMode = depth ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
    attachment.resolveImageView = resolved->view();
    attachment.resolveImageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    attachment.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  }
  return attachment;
}

}  // namespace

Recording::Recording(const Device& device) : device_(device) {
  VkDevice handle = device.handle();
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                     .queueFamilyIndex = device.queue_family()};
  check(vkCreateCommandPool(handle, &pool, nullptr, pool_.receive(handle)), "make a command pool");
  const VkCommandBufferAllocateInfo commands{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = *pool_,
      .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(handle, &commands, &commands_), "make a command buffer");
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  check(vkCreateFence(handle, &fence, nullptr, done_.receive(handle)), "make a fence");
  const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = most_timestamps};
  check(vkCreateQueryPool(handle, &queries, nullptr, timestamps_.receive(handle)), "make timers");
  const VkQueryPoolCreateInfo counters{
      .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
      .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
      .queryCount = most_timestamps,
      .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT};
  check(vkCreateQueryPool(handle, &counters, nullptr, primitives_.receive(handle)),
        "make triangle counters");
}

std::vector<PassTime> Recording::wait() {
  if (!std::exchange(submitted_, false)) {
    return {};
  }
  check(vkWaitForFences(device_.handle(), 1, &*done_, VK_TRUE, UINT64_MAX), "wait for a frame");
  check(vkResetFences(device_.handle(), 1, &*done_), "reset a fence");
  retired_.clear();
  retired_images_.clear();

  std::array<std::uint64_t, most_timestamps> ticks{};
  check(vkGetQueryPoolResults(device_.handle(), *timestamps_, 0, passes_.size() + 1, sizeof ticks,
                              ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT),
        "read the timers");
  std::array<std::uint32_t, most_timestamps> triangles{};
  check(vkGetQueryPoolResults(device_.handle(), *primitives_, 0, passes_.size() + 1,
                              sizeof triangles, triangles.data(), sizeof triangles[0], 0),
        "read the triangle counters");
  const float tick_milliseconds = device_.properties().limits.timestampPeriod * 1e-6F;
  for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
    ticks[pass + 1] = std::max(ticks[pass + 1], ticks[pass]);
    passes_[pass].milliseconds =
        static_cast<float>(ticks[pass + 1] - ticks[pass]) * tick_milliseconds;
    passes_[pass].triangles = triangles[pass];
  }
  return std::exchange(passes_, {});
}

void Recording::begin() {
  check(vkResetCommandPool(device_.handle(), *pool_, 0), "reset a command pool");
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &info), "record commands");
  scratch_used_ = 0;
  scratch_bytes_ = 0;
  draw_calls_ = 0;
  draw_calls_before_pass_ = 0;
  barrier(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT);
  vkCmdResetQueryPool(commands_, *timestamps_, 0, most_timestamps);
  vkCmdWriteTimestamp2(commands_, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, *timestamps_, 0);
  vkCmdResetQueryPool(commands_, *primitives_, 0, most_timestamps);
  vkCmdBeginQuery(commands_, *primitives_, 0, 0);
}

void Recording::submit(VkSemaphore acquired, VkSemaphore drawn) {
  vkCmdEndQuery(commands_, *primitives_, passes_.size());
  barrier(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_HOST_BIT);
  check(vkEndCommandBuffer(commands_), "record commands");
  const auto at_output = [](VkSemaphore semaphore) {
    return VkSemaphoreSubmitInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                 .semaphore = semaphore,
                                 .stageMask = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT |
                                              VK_PIPELINE_STAGE_2_BLIT_BIT};
  };
  const VkSemaphoreSubmitInfo waited = at_output(acquired);
  const VkSemaphoreSubmitInfo signalled = at_output(drawn);
  const VkCommandBufferSubmitInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                           .commandBuffer = commands_};
  const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                           .waitSemaphoreInfoCount = acquired != nullptr ? 1U : 0U,
                           .pWaitSemaphoreInfos = &waited,
                           .commandBufferInfoCount = 1,
                           .pCommandBufferInfos = &commands,
                           .signalSemaphoreInfoCount = drawn != nullptr ? 1U : 0U,
                           .pSignalSemaphoreInfos = &signalled};
  check(vkQueueSubmit2(device_.queue(), 1, &info, *done_), "submit a frame");
  submitted_ = true;
}

Scratch Recording::scratch(std::size_t size) {
  if (scratch_used_ + size >= scratch_.size()) {
    retire(std::exchange(scratch_,
                         Buffer(device_, std::max(size, scratch_block_size), Memory::upload)));
    scratch_used_ = 0;
  }
  scratch_bytes_ += size;
  const std::size_t offset = scratch_used_;
  scratch_used_ += (size + scratch_alignment - 1) / scratch_alignment * scratch_alignment;
  return {scratch_.handle(), offset, scratch_.address() + offset, {scratch_.data() + offset, size}};
}

void Recording::upload(const Scratch& source, const Buffer& target, std::size_t offset) {
  upload(source, target, std::vector<VkBufferCopy>{{0, offset, source.bytes.size()}});
}

void Recording::upload(const Scratch& source, const Buffer& target,
                       std::vector<VkBufferCopy> regions) {
  for (VkBufferCopy& region : regions) {
    region.srcOffset += source.offset;
  }
  if (!source.bytes.empty()) {
    vkCmdCopyBuffer(commands_, source.buffer, target.handle(), regions.size(), regions.data());
  }
}

void Recording::upload(const Scratch& source, Image& target, IVec2 corner, IVec2 size,
                       std::uint32_t mip_level) {
  target.use_as(commands_, Use::copy_target);
  const VkBufferImageCopy region = image_region(source.offset, corner, size, mip_level);
  vkCmdCopyBufferToImage(commands_, source.buffer, target.handle(),
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
}

void Recording::download(Image& source, const Buffer& target) {
  source.use_as(commands_, Use::copy_source);
  VkBufferImageCopy region = image_region(0, {}, source.size(), 0);
  region.imageSubresource.aspectMask = source.aspect();
  vkCmdCopyImageToBuffer(commands_, source.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                         target.handle(), 1, &region);
}

void Recording::stretch(Image& source, Image& target) {
  source.use_as(commands_, Use::copy_source);
  target.use_as(commands_, Use::copy_target);
  constexpr VkImageSubresourceLayers colour{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  const VkImageBlit region{colour,
                           {{}, {source.size().x, source.size().y, 1}},
                           colour,
                           {{}, {target.size().x, target.size().y, 1}}};
  vkCmdBlitImage(commands_, source.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target.handle(),
                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_LINEAR);
}

void Recording::barrier(VkPipelineStageFlags2 before, VkPipelineStageFlags2 after) {
  const VkMemoryBarrier2 memory{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
      .srcStageMask = before,
      .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
      .dstStageMask = after,
      .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .memoryBarrierCount = 1,
                                    .pMemoryBarriers = &memory};
  vkCmdPipelineBarrier2(commands_, &dependency);
}

void Recording::begin_rendering(const RenderTargets& targets) {
  const IVec2 size = (targets.colour != nullptr ? targets.colour : targets.depth)->size();
  VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                       .renderArea = {{}, extent_of(size)},
                       .layerCount = 1};
  VkRenderingAttachmentInfo colour;
  VkRenderingAttachmentInfo depth;
  if (targets.colour != nullptr) {
    colour = attach(commands_, Use::colour_target, *targets.colour, 0, targets.resolved_colour);
    if (targets.keep_colour || targets.clear_colour) {
      colour.loadOp =
          targets.keep_colour ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR;
    }
    info.colorAttachmentCount = 1;
    info.pColorAttachments = &colour;
  }
  if (targets.depth != nullptr) {
    depth = attach(commands_, Use::depth_target, *targets.depth, targets.depth_layer,
                   targets.resolved_depth);
    if (targets.keep_depth) {
      depth.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
    }
    info.pDepthAttachment = &depth;
  }
  if (targets.keep_samples) {
    colour.storeOp = VK_ATTACHMENT_STORE_OP_STORE;
    depth.storeOp = VK_ATTACHMENT_STORE_OP_STORE;
  }
  vkCmdBeginRendering(commands_, &info);
  const VkViewport viewport{0.0F, 0.0F, Vec2(size).x, Vec2(size).y, 0.0F, 1.0F};
  vkCmdSetViewport(commands_, 0, 1, &viewport);
  vkCmdSetScissor(commands_, 0, 1, &info.renderArea);
}

void Recording::fill(Image& image, const Pipeline& pipeline) {
  begin_rendering({&image});
  bind(pipeline);
  draw(3);
  end_rendering();
  image.use_as(commands_, Use::sampled);
}

// With a count, since lavapipe applies the last count that it was given to a draw that has none.
void Recording::draw_list(std::span<const VkDrawIndexedIndirectCommand> draws) {
  const std::array count{static_cast<std::uint32_t>(draws.size())};
  const Scratch counted = scratch_with(count);
  const Scratch listed = scratch_with(draws);
  vkCmdDrawIndexedIndirectCount(commands_, listed.buffer, listed.offset, counted.buffer,
                                counted.offset, count[0], sizeof draws[0]);
  ++draw_calls_;
}

void Recording::end_pass(const char* name) {
  vkCmdEndQuery(commands_, *primitives_, passes_.size());
  passes_.push_back({.name = name, .draw_calls = draw_calls_ - draw_calls_before_pass_});
  draw_calls_before_pass_ = draw_calls_;
  require(passes_.size() < most_timestamps, "a recording has room for its timers");
  vkCmdWriteTimestamp2(commands_, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, *timestamps_,
                       passes_.size());
  vkCmdBeginQuery(commands_, *primitives_, passes_.size(), 0);
}

}  // namespace sprawl::gpu
