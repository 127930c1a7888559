// Sorts lights or decals into the cells of the camera's view, so that a pixel visits only those
// near it. Each tile of the picture and each slice of depth gets a bit for each item, and a cell
// holds what is in both. No cell can overflow, and the order of the items is kept.
#pragma once

#include <algorithm>

#include "render/pass.hpp"

namespace sprawl {

/// A ball, or the part of it within a cone. The twin of `Volume` in shaders/cluster.comp.
struct ClusterVolume {
  Vec3 position{};  ///< From the eye.
  float radius = 0.0F;
  Vec3 direction{0.0F, -1.0F, 0.0F};
  float cosine = -1.0F;  ///< Of the angle from `direction` to the cone's rim.
};

/// Whether any of the ball may be in the camera's view.
[[nodiscard]] inline bool in_view(const Views& views, const Vec3& position, float radius) {
  return std::ranges::all_of(views[0].planes, [&](const Vec4& plane) {
    return glm::dot(Vec3(plane), position) + plane.w >= -radius * glm::length(Vec3(plane));
  });
}

/// Keeps at most `most` items, those whose `remoteness` is the least. Returns that at which they
/// should have faded out, so that none pops.
template <class Item>
float keep_nearest(std::vector<Item>& items, std::size_t most) {
  if (items.size() <= most) {
    return 1.0F;
  }
  std::vector<float> ranks(items.size());
  std::ranges::transform(items, ranks.begin(), &Item::remoteness);
  std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(most));
  const float limit = ranks[most];
  std::erase_if(items, [limit](const Item& item) { return item.remoteness >= limit; });
  return limit;
}

/// From 1 to 0, over the last quarter before `limit`.
[[nodiscard]] inline float fading_towards(float remoteness, float limit) {
  return std::clamp(4.0F * (1.0F - remoteness / limit), 0.0F, 1.0F);
}

class Clusters {
 public:
  /// `binding` is that of a block which holds a `Clusters` of shaders/clusters.glsl.
  Clusters(const PassSetup& setup, std::uint32_t binding);

  /// `items` is the address of what shaders read, in the order of `volumes`.
  void prepare(FrameState& state, std::span<const ClusterVolume> volumes, VkDeviceAddress items);
  /// Returns whether there was anything to sort.
  bool record(FrameState& state);

 private:
  struct Grid {
    VkDeviceAddress items = 0;
    VkDeviceAddress masks = 0;
    IVec2 tiles{};
    std::uint32_t count = 0;
    std::uint32_t words = 0;        ///< Of a mask, which one more word sums up.
    std::uint32_t group_shift = 0;  ///< Turns a word's number into its bit of the summary.
    float pixel = 0.0F;
  };

  [[nodiscard]] std::uint32_t mask_count() const;
  [[nodiscard]] std::size_t mask_bytes() const;

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  std::uint32_t binding_;
  gpu::Pipeline sort_;
  gpu::Buffer masks_;
  Grid grid_;
  VkDeviceAddress volumes_ = 0;
};

}  // namespace sprawl
