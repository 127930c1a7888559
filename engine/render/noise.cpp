#include "render/noise.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace sprawl {
namespace {

constexpr int channels = 4;

float gradient_noise(const DVec2& point, std::uint64_t seed, std::uint32_t period) {
  const IVec2 cell(glm::floor(point));
  const Vec2 within(point - DVec2(cell));
  const auto corner = [&](int x, int y) {
    const std::uint64_t column = static_cast<std::uint32_t>(cell.x + x) & (period - 1);
    const std::uint64_t row = static_cast<std::uint32_t>(cell.y + y) & (period - 1);
    const std::uint64_t bits = hash_pair(seed, row << 32U | column);
    const Vec2 slope = Vec2(bits & 255U, bits >> 8U & 255U) / 127.5F - 1.0F;
    return glm::dot(slope, within - Vec2(x, y));
  };
  const Vec2 ease = within * within * (3.0F - 2.0F * within);
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), ease.x),
                  glm::mix(corner(0, 1), corner(1, 1), ease.x), ease.y);
}

std::vector<std::uint8_t> halved(const std::vector<std::uint8_t>& texels, int side) {
  std::vector<std::uint8_t> half;
  for (int row = 0; row < side; row += 2) {
    for (int column = 0; column < side; column += 2) {
      for (int channel = 0; channel < channels; ++channel) {
        const int upper = (row * side + column) * channels + channel;
        const int lower = upper + side * channels;
        half.push_back((texels[upper] + texels[upper + channels] + texels[lower] +
                        texels[lower + channels] + 2) /
                       4);
      }
    }
  }
  return half;
}

}  // namespace

float layered_noise(const DVec2& point, int layers, std::uint64_t seed, std::uint32_t period) {
  float sum = 0.0F;
  for (int layer = 0; layer < layers; ++layer) {
    const auto frequency = static_cast<float>(1 << layer);
    sum += gradient_noise(point * double{frequency}, hash_pair(seed, layer), period << layer) /
           frequency;
  }
  return std::clamp(1.5F * sum, -1.0F, 1.0F);
}

std::vector<std::vector<std::uint8_t>> noise_texture_levels() {
  constexpr std::uint32_t features = 8;  // Along a side.
  std::vector<std::vector<std::uint8_t>> levels(1);
  for (int texel = 0; texel < noise_texture_side * noise_texture_side; ++texel) {
    const DVec2 point = DVec2(texel % noise_texture_side, texel / noise_texture_side) *
                        (double{features} / noise_texture_side);
    for (int channel = 0; channel < channels; ++channel) {
      const float value = layered_noise(point + 0.37 * channel, 4, channel, features);
      levels[0].push_back(static_cast<std::uint8_t>(std::lround(127.5F + 127.0F * value)));
    }
  }
  for (int side = noise_texture_side; side > 1; side /= 2) {
    levels.push_back(halved(levels.back(), side));
  }
  return levels;
}

}  // namespace sprawl
