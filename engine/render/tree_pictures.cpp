#include "render/tree_pictures.hpp"

#include "render/cull_pass.hpp"

namespace sprawl {
namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkImageUsageFlags painted_and_copied = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                 VK_IMAGE_USAGE_TRANSFER_DST_BIT;
constexpr std::uint32_t mip_levels = 5;
constexpr IVec2 leaves_size{1024, 512};
// Twins of those in shaders/leaf_sprays.vert and shaders/impostors.glsl.
constexpr std::uint32_t sprays = 8;
constexpr std::uint32_t leaves_in_a_spray = 512;
constexpr std::uint32_t pictures_of_a_kind = 64;

/// Twin of the push constants in shaders/impostor_picture.vert.
struct Sitting {
  VkDeviceAddress meshes = 0;
  Pose pose;
  Colour tint;
  std::uint32_t mesh = 0;
  TreeOutline outline;
};

/// A generated tree's last level is made to be seen from afar. A model's may have lost its leaves.
MeshLevel level_to_paint(const PrefabPart& part, std::span<const MeshLevel> levels) {
  constexpr std::uint32_t most_indices = 3 * 20'000;
  const auto light = std::ranges::find_if(
      levels, [](const MeshLevel& level) { return level.index_count <= most_indices; });
  return part.mesh.contains('.') && light != levels.end() ? *light : levels.back();
}

}  // namespace

TreeOutline TreeSitter::outline() const {
  Box whole;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    whole.add(placed_bounds(meshes[index]->bounds, parts[index].pose));
  }
  constexpr float margin = 1.1F;
  const Vec3 reach = glm::max(-whole.min, whole.max);
  return {whole.centre().y, margin * std::max({reach.x, reach.z, 0.01F}),
          margin * std::max(whole.size().y / 2.0F, 0.01F)};
}

TreePictures::TreePictures(const PassSetup& setup)
    : device_(setup.device),
      bindings_(setup.bindings),
      meshes_(setup.meshes),
      impostor_side_(setup.settings.shading > 2 ? 1024 : 512),
      leaves_(device_, {.size = leaves_size, .mip_levels = mip_levels}) {
  make_room(0);
}

void TreePictures::make_room(std::uint32_t kinds) {
  impostors_ = gpu::Image(device_, {.size = IVec2(kinds > 0 ? impostor_side_ : 1 << mip_levels),
                                    .mip_levels = mip_levels,
                                    .array_layers = std::max(kinds, 1U)});
}

void TreePictures::put(Slots& slots) {
  slots.put("leaves", 41, leaves_, gpu::Sampling::tiled);
  slots.put("impostors", 42, impostors_, gpu::Sampling::tiled);
}

void TreePictures::copy_with_levels(gpu::Recording& recording, gpu::Image painted,
                                    gpu::Image& target, std::uint32_t layer) const {
  for (std::uint32_t level = 0; level < mip_levels; ++level) {
    const glm::uvec2 size(painted.size());
    gpu::Image half(device_, {painted.size() / 2, format, painted_and_copied});
    recording.stretch(painted, half);
    target.use_as(recording.commands(), gpu::Use::copy_target);
    const VkImageCopy region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, layer, 1},
                             .extent = {size.x, size.y, 1}};
    vkCmdCopyImage(recording.commands(), painted.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                   target.handle(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    recording.retire(std::exchange(painted, std::move(half)));
  }
  recording.retire(std::move(painted));
  target.use_as(recording.commands(), gpu::Use::sampled);
}

bool TreePictures::paint_leaves(gpu::Recording& recording) {
  if (*leaf_brush_ != nullptr) {
    return false;
  }
  leaf_brush_ = gpu::make_pipeline(bindings_, {.vertex_shader = "leaf_sprays.vert",
                                               .fragment_shader = "leaf_sprays.frag",
                                               .colour_format = format,
                                               .blend = true,
                                               .premultiplied = true,
                                               .adds_alpha = true});
  gpu::Image painted(device_, {leaves_size, format, painted_and_copied});
  recording.begin_rendering({.colour = &painted, .clear_colour = true});
  recording.bind(leaf_brush_);
  vkCmdDraw(recording.commands(), 6 * leaves_in_a_spray, sprays, 0, 0);
  recording.end_rendering();
  copy_with_levels(recording, std::move(painted), leaves_, 0);
  return true;
}

void TreePictures::paint_impostors(gpu::Recording& recording, const TreeSitter& sitter,
                                   std::uint32_t kind) {
  if (*impostor_brush_ == nullptr) {
    impostor_brush_ = gpu::make_pipeline(bindings_, {.vertex_shader = "impostor_picture.vert",
                                                     .fragment_shader = "impostor_picture.frag",
                                                     .streams = {CullPass::vertex_streams()[0]},
                                                     .colour_format = format,
                                                     .depth_format = shadow_format,
                                                     .depth = gpu::DepthMode::solid});
  }
  const IVec2 size(impostor_side_);
  gpu::Image painted(device_, {size, format, painted_and_copied});
  gpu::Image depth(device_, {size, shadow_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
  recording.begin_rendering({.colour = &painted, .depth = &depth, .clear_colour = true});
  recording.bind(impostor_brush_);
  meshes_.bind(recording);
  const TreeOutline outline = sitter.outline();
  for (std::size_t index = 0; index < sitter.parts.size(); ++index) {
    const PrefabPart& part = sitter.parts[index];
    if (const ArtMesh& mesh = *sitter.meshes[index]; !mesh.levels.empty()) {
      const MeshLevel level = level_to_paint(part, mesh.levels);
      bindings_.push(recording,
                     Sitting{meshes_.records(), part.pose, part.tint, mesh.id(), outline});
      vkCmdDrawIndexed(recording.commands(), level.index_count, pictures_of_a_kind,
                       mesh.indices.first() + level.first_index,
                       static_cast<std::int32_t>(mesh.vertices.first()), 0);
    }
  }
  recording.end_rendering();
  recording.retire(std::move(depth));
  copy_with_levels(recording, std::move(painted), impostors_, kind);
}

}  // namespace sprawl
