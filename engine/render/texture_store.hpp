// The textures of imported materials, in one table that shaders index. Each is read on the loader's
// thread when it is first asked for, and freed once nothing holds it.
#pragma once

#include <map>

#include "assets/art_source.hpp"
#include "assets/loader.hpp"
#include "gpu/bindings.hpp"
#include "render/quality.hpp"

namespace sprawl {

struct StoredTexture {
  std::future<Result<Texture>> arriving;  ///< Valid until it is uploaded, or has failed.
  gpu::Image image;
  std::uint64_t bytes = 0;
  std::map<VkSampler, gpu::Range> entries;  ///< Of the table: one for each way that it is sampled.
};
using TextureHandle = std::shared_ptr<StoredTexture>;

class TextureStore {
 public:
  static constexpr std::int32_t no_entry = -1;

  TextureStore(const gpu::Device& device, const QualitySettings& settings);

  [[nodiscard]] TextureHandle ask(Loader& loader, const std::shared_ptr<const ArtSource>& source,
                                  const std::string& name);
  /// Waits for the texture if need be, and uploads it. After an error it has no entry.
  [[nodiscard]] Result<> install(gpu::Recording& recording, StoredTexture& texture);
  /// Where the table has an installed texture, sampled as `use` says. `no_entry` if it is full.
  [[nodiscard]] std::int32_t entry(StoredTexture& texture, const TextureUse& use);
  void free_unused(gpu::Recording& recording);
  /// From now on every name is read anew. What is held stays as it is.
  void forget_names() { by_name_.clear(); }

  [[nodiscard]] std::span<const gpu::Texture> table() const { return table_; }
  /// Changes when the table gains an entry.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] std::uint64_t bytes_used() const { return bytes_used_; }

 private:
  [[nodiscard]] std::uint32_t finest_level_kept(const Texture& texture) const;
  [[nodiscard]] VkSampler sampler_for(const TextureUse& use);

  const gpu::Device& device_;
  float anisotropy_;
  std::uint64_t memory_;
  std::map<std::tuple<Wrap, Wrap, bool>, gpu::Sampler> samplers_;
  gpu::RangeAllocator entries_{gpu::Bindings::table_size};
  std::vector<TextureHandle> textures_;
  std::map<std::string, std::weak_ptr<StoredTexture>> by_name_;
  std::vector<gpu::Texture> table_;
  std::uint64_t version_ = 0;
  std::uint64_t bytes_used_ = 0;
};

}  // namespace sprawl
