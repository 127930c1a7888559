#include "render/lamp_map.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace sprawl {
namespace {

// Twins of those in shaders/lamps.glsl.
constexpr int squares = 256;  ///< Along a side.
constexpr int lamps_a_square = 4;
constexpr float square = 4.0F;  ///< Metres.
constexpr float reach = 20.0F;  ///< Metres at which a lamp's light ends.

constexpr double stray = 64.0;  ///< Metres.

struct NearestLamps {
  std::array<float, lamps_a_square> nearness{};  ///< Metres by which each reaches past the square.
  std::array<std::uint64_t, lamps_a_square> texels{};

  void offer(const Vec3& lamp) {
    const float offered = reach + square - glm::length(from_above(lamp) - square / 2);
    if (auto* farthest = std::ranges::min_element(nearness); offered > *farthest) {
      *farthest = offered;
      texels[farthest - nearness.data()] = glm::packHalf4x16(Vec4(lamp, 1.0F));
    }
  }
};

}  // namespace

LampMap::LampMap(const gpu::Device& device)
    : image_(device, {{lamps_a_square * squares, squares}, VK_FORMAT_R16G16B16A16_SFLOAT}) {}

void LampMap::update(gpu::Recording& recording, const WorldPieces* pieces, const DVec3& eye) {
  const DVec3 to_corner(-squares * square / 2, 0.0, -squares * square / 2);
  const std::uint64_t version = pieces != nullptr ? pieces->version() : 0;
  if (pieces_version_ == version &&
      (pieces == nullptr || glm::distance(eye + to_corner, corner_) < stray)) {
    return;
  }
  pieces_version_ = version;
  corner_ = glm::round((eye + to_corner) / double{square}) * double{square};

  std::vector<NearestLamps> nearest(squares * squares);
  for (const Vec3& lamp : pieces != nullptr ? pieces->lamps(corner_) : std::vector<Vec3>()) {
    const IVec2 first = glm::max(IVec2(glm::floor((from_above(lamp) - reach) / square)), 0);
    const IVec2 last =
        glm::min(IVec2(glm::floor((from_above(lamp) + reach) / square)), squares - 1);
    for (int row = first.y; row <= last.y; ++row) {
      for (int column = first.x; column <= last.x; ++column) {
        nearest[row * squares + column].offer(lamp - Vec3(column, 0, row) * square);
      }
    }
  }
  const gpu::Scratch texels = recording.scratch(nearest.size() * sizeof nearest[0].texels);
  for (std::byte* next = texels.bytes.data(); const NearestLamps& lamps : nearest) {
    std::memcpy(next, lamps.texels.data(), sizeof lamps.texels);
    next += sizeof lamps.texels;
  }
  recording.upload(texels, image_, {}, image_.size());
  image_.use_as(recording.commands(), gpu::Use::sampled);
}

}  // namespace sprawl
