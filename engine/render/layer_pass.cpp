// Paints, once, the tiling layers that the ground and the water are made of.
#include <bit>

#include "render/pass.hpp"

namespace sprawl {
namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr std::uint32_t layer_count = 8;  ///< They are named in shaders/layers.glsl.

class LayerPass final : public Pass {
 public:
  explicit LayerPass(const PassSetup& setup)
      : Pass({"layers", {}, {"layers"}}),
        device_(setup.device),
        bindings_(setup.bindings),
        side_(setup.settings.shading < 2 ? 256 : 512),
        layers_(device_, {.size = IVec2(side_),
                          .format = format,
                          .mip_levels = static_cast<std::uint32_t>(std::bit_width(side_)),
                          .array_layers = layer_count}) {}

  void prepare(FrameState& state) override {
    state.slots.put("layers", 35, layers_, gpu::Sampling::tiled);
  }

  bool record(FrameState& state) override {
    if (painted_ || state.contents.world == nullptr) {
      return false;
    }
    painted_ = true;
    painter_ = gpu::make_pipeline(bindings_, {"screen.vert", "layers.frag", {}, format});
    constexpr VkImageUsageFlags usage =
        drawn_and_sampled | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    std::vector<gpu::Image> levels;
    for (std::uint32_t side = side_; side > 0; side /= 2) {
      levels.emplace_back(device_, gpu::ImageSettings{IVec2(side), format, usage});
    }
    for (std::uint32_t layer = 0; layer < layer_count; ++layer) {
      paint(state.recording, layer, levels);
    }
    for (gpu::Image& level : levels) {
      state.recording.retire(std::move(level));
    }
    return true;
  }

 private:
  /// An image has one layout for all its mip levels, so each is made in an image of its own.
  void paint(gpu::Recording& recording, std::uint32_t layer, std::span<gpu::Image> levels) {
    bindings_.push(recording, layer);
    recording.fill(levels[0], painter_);
    layers_.use_as(recording.commands(), gpu::Use::copy_target);
    for (std::uint32_t level = 0; level < levels.size(); ++level) {
      if (level > 0) {
        recording.stretch(levels[level - 1], levels[level]);
      }
      levels[level].use_as(recording.commands(), gpu::Use::copy_source);
      const VkImageCopy region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, layer, 1},
                               .extent = {side_ >> level, side_ >> level, 1}};
      vkCmdCopyImage(recording.commands(), levels[level].handle(),
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, layers_.handle(),
                     VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    }
  }

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  std::uint32_t side_;  ///< Texels.
  gpu::Image layers_;
  gpu::Pipeline painter_;
  bool painted_ = false;
};

}  // namespace

std::unique_ptr<Pass> make_layer_pass(const PassSetup& setup) {
  return std::make_unique<LayerPass>(setup);
}

}  // namespace sprawl
