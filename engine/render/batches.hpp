// What the processor picks for a frame: runs of instances that the GPU then culls one by one.
#pragma once

#include <vector>

#include "assets/mesh.hpp"
#include "render/model_data.hpp"
#include "render/views.hpp"
#include "scene/pose.hpp"

namespace sprawl {

inline constexpr std::uint8_t camera_only = 1;
inline constexpr std::uint8_t every_view = 0xFF;
/// As an instance's `level`: it is a tree, whose impostor takes over far away.
inline constexpr std::uint8_t has_impostor = 0x80;

/// Twin of `Instance` in shaders/culling.glsl.
struct Instance {
  Pose pose;  ///< X and Z are relative to a sector's or a tile's corner.
  Colour tint;
  std::uint16_t mesh = 0;
  std::uint8_t views = every_view;  ///< One bit for each that may draw it.
  std::uint8_t level = 0;           ///< Culling writes its two lowest bits.
  std::uint32_t palette = 0;        ///< Its pose's first row in `SkinPalettes`; zero at rest.
};
static_assert(sizeof(Instance) == 44);

/// Twin of `Batch` in shaders/culling.glsl. One workgroup culls it.
struct Batch {
  std::uint64_t instances = 0;  ///< Their address on the GPU.
  Vec3 offset{};                ///< From the eye to their corner.
  std::uint32_t count = 0;
  std::uint32_t views = 0;  ///< One bit for each that may see them.
  std::uint32_t padding = 0;
};
static_assert(sizeof(Batch) == 32);

struct Batches {
  static constexpr std::uint32_t most_in_one = 512;

  std::vector<Batch> list;
  /// Every mesh that the instances use, once: by `DrawGroup`, in the order in which to draw them.
  std::array<std::vector<std::uint32_t>, draw_group_count> meshes;
  std::array<std::uint32_t, most_views> candidates{};  ///< Instances that each view may see.

  void clear() {
    list.clear();
    for (std::vector<std::uint32_t>& group : meshes) {
      group.clear();
    }
    candidates = {};
  }

  void add(std::uint64_t instances, std::uint32_t count, const Vec3& offset, std::uint32_t views) {
    for (std::uint32_t first = 0; first < count; first += most_in_one) {
      list.push_back({instances + first * sizeof(Instance), offset,
                      std::min(count - first, most_in_one), views});
    }
    for (int view = 0; views >> view != 0; ++view) {
      candidates[view] += (views >> view & 1U) * count;
    }
  }
};

/// The box round `bounds` once they are put at `pose`.
[[nodiscard]] inline Box placed_bounds(const Box& bounds, const Pose& pose) {
  const Mat3 axes = glm::mat3_cast(pose.rotation) * pose.scale;
  const Vec3 half = bounds.size() / 2.0F;
  const Vec3 centre = pose.position + axes * bounds.centre();
  const Vec3 reach =
      glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
  return {centre - reach, centre + reach};
}

}  // namespace sprawl
