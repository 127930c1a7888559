// The postures of a scene's animators in a GPU buffer, to which only changes are uploaded.
#pragma once

#include <map>

#include "gpu/recording.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

class SkinPalettes {
 public:
  /// Of 16 bytes. An animator takes one, three for each bone, and one for four morph weights.
  static constexpr std::uint32_t most_rows = 1U << 20U;

  explicit SkinPalettes(const gpu::Device& device);

  /// The first row of the posture that moves the entity. Zero, for the rest pose, if it has none
  /// or there is no room.
  [[nodiscard]] std::uint32_t take(const Scene& scene, Entity entity);
  /// Frees those that were not taken since the last call.
  void free_untaken();
  void clear() { palettes_.clear(); }
  void upload(gpu::Recording& recording);

  [[nodiscard]] VkDeviceAddress address() const { return buffer_.address(); }

 private:
  struct Palette {
    gpu::Range rows;
    std::uint64_t revision = 0;
    std::vector<Vec4> unsent;
    bool taken = false;
  };

  gpu::Buffer buffer_;
  gpu::RangeAllocator room_{most_rows};
  std::optional<gpu::Range> row_zero_ = room_.allocate(1);
  std::map<Entity, Palette> palettes_;  ///< By animator.
};

}  // namespace sprawl
