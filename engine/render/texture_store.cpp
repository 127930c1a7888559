#include "render/texture_store.hpp"

#include "core/log.hpp"

namespace sprawl {
namespace {

constexpr int side_always_kept = 64;  ///< Texels, however short memory is.
constexpr std::uint32_t largest_side = 65536;

IVec2 level_size(const Texture& texture, std::uint32_t level) {
  return glm::max(IVec2(texture.width >> level, texture.height >> level), 1);
}

std::size_t level_bytes(const Texture& texture, std::uint32_t level) {
  const IVec2 size = level_size(texture, level);
  if (texture.format == TextureFormat::rgba8) {
    return std::size_t{4} * size.x * size.y;
  }
  const IVec2 blocks = (size + 3) / 4;
  return std::size_t{texture.format == TextureFormat::bc1 ? 8U : 16U} * blocks.x * blocks.y;
}

bool is_sound(const Texture& texture) {
  const std::uint32_t side = std::max(texture.width, texture.height);
  if (std::min(texture.width, texture.height) == 0 || side > largest_side ||
      texture.format > TextureFormat::bc5 ||
      std::cmp_not_equal(texture.levels.size(), std::bit_width(side))) {
    return false;
  }
  for (std::uint32_t level = 0; level < texture.levels.size(); ++level) {
    if (texture.levels[level].size() != level_bytes(texture, level)) {
      return false;
    }
  }
  return true;
}

VkFormat format_of(const Texture& texture) {
  switch (texture.format) {
    case TextureFormat::rgba8:
      return texture.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    case TextureFormat::bc1:
      return texture.srgb ? VK_FORMAT_BC1_RGB_SRGB_BLOCK : VK_FORMAT_BC1_RGB_UNORM_BLOCK;
    case TextureFormat::bc3:
      return texture.srgb ? VK_FORMAT_BC3_SRGB_BLOCK : VK_FORMAT_BC3_UNORM_BLOCK;
    case TextureFormat::bc5:
      return VK_FORMAT_BC5_UNORM_BLOCK;
  }
  std::unreachable();
}

VkSamplerAddressMode address_mode(Wrap wrap) {
  if (wrap == Wrap::clamp) {
    return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  }
  return wrap == Wrap::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                              : VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

}  // namespace

TextureStore::TextureStore(const gpu::Device& device, const QualitySettings& settings)
    : device_(device), anisotropy_(settings.anisotropy), memory_(settings.stream.texture_memory) {}

TextureHandle TextureStore::ask(Loader& loader, const std::shared_ptr<const ArtSource>& source,
                                const std::string& name) {
  TextureHandle texture = by_name_[name].lock();
  if (!texture) {
    texture = textures_.emplace_back(std::make_shared<StoredTexture>());
    by_name_[name] = texture;
    texture->arriving = loader.load([source, name]() -> Result<Texture> {
      Result<Texture> read =
          source ? source->texture(name) : fail("there is no texture named '{}'", name);
      if (read && !is_sound(*read)) {
        return fail("the levels of the texture '{}' do not match its size", name);
      }
      return read;
    });
  }
  return texture;
}

// A texture's finest level takes at most a quarter of what is left, so that later ones fit too.
std::uint32_t TextureStore::finest_level_kept(const Texture& texture) const {
  const std::uint64_t share = (memory_ - std::min(memory_, bytes_used_)) / 4;
  for (std::uint32_t level = 0;; ++level) {
    const IVec2 size = level_size(texture, level);
    const int side = std::max(size.x, size.y);
    if (side <= side_always_kept ||
        (level_bytes(texture, level) <= share &&
         std::cmp_less_equal(side, device_.properties().limits.maxImageDimension2D))) {
      return level;
    }
  }
}

Result<> TextureStore::install(gpu::Recording& recording, StoredTexture& texture) {
  if (!texture.arriving.valid()) {
    return {};
  }
  const Result<Texture> read = texture.arriving.get();
  SPRAWL_TRY(read);
  const std::uint32_t first = finest_level_kept(*read);
  const auto count = static_cast<std::uint32_t>(read->levels.size());
  texture.image = gpu::Image(
      device_,
      {.size = level_size(*read, first), .format = format_of(*read), .mip_levels = count - first});
  for (std::uint32_t level = first; level < count; ++level) {
    recording.upload(recording.scratch_with(read->levels[level]), texture.image, {},
                     level_size(*read, level), level - first);
    texture.bytes += read->levels[level].size();
  }
  texture.image.use_as(recording.commands(), gpu::Use::sampled);
  bytes_used_ += texture.bytes;
  return {};
}

VkSampler TextureStore::sampler_for(const TextureUse& use) {
  gpu::Sampler& sampler = samplers_[{use.wrap[0], use.wrap[1], use.nearest}];
  if (*sampler == nullptr) {
    sampler = gpu::make_sampler(device_, address_mode(use.wrap[0]), address_mode(use.wrap[1]),
                                use.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR, anisotropy_);
  }
  return *sampler;
}

std::int32_t TextureStore::entry(StoredTexture& texture, const TextureUse& use) {
  if (texture.bytes == 0) {
    return no_entry;
  }
  VkSampler sampler = sampler_for(use);
  if (!texture.entries.contains(sampler)) {
    std::optional<gpu::Range> room = entries_.allocate(1);
    if (!room) {
      log_warning("the texture '{}' is left out: {} are loaded already", use.texture,
                  gpu::Bindings::table_size);
      return no_entry;
    }
    table_.resize(std::max<std::size_t>(table_.size(), room->first() + 1));
    table_[room->first()] = {texture.image.view(), sampler};
    texture.entries[sampler] = std::move(*room);
    ++version_;
  }
  return static_cast<std::int32_t>(texture.entries[sampler].first());
}

void TextureStore::free_unused(gpu::Recording& recording) {
  std::erase_if(textures_, [&](const TextureHandle& texture) {
    if (texture.use_count() > 1) {
      return false;
    }
    for (const auto& [sampler, room] : texture->entries) {
      table_[room.first()] = {};
    }
    bytes_used_ -= texture->bytes;
    recording.retire(std::move(texture->image));
    return true;
  });
}

}  // namespace sprawl
