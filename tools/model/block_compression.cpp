#include "model/block_compression.hpp"

#include <cmath>

#include "core/math.hpp"

namespace sprawl {
namespace {

using Block = std::array<Texel, 16>;
using Colours = std::array<Vec3, 16>;

/// A BC1 block. With `first` above `second` it has four colours, as BC3 always does.
struct ColourBlock {
  std::uint16_t first = 0;
  std::uint16_t second = 0;
  std::uint32_t codes = 0;
};

struct Fit {
  ColourBlock block;
  std::array<float, 16> shares{};  ///< How far each texel is from the first end to the second.
  float error = 0.0F;
};

std::uint16_t to_565(const Vec3& colour) {
  const glm::uvec3 steps(
      glm::round(glm::clamp(colour, 0.0F, 255.0F) * Vec3(31.0F, 63.0F, 31.0F) / 255.0F));
  return static_cast<std::uint16_t>(steps.r << 11U | steps.g << 5U | steps.b);
}

Vec3 from_565(unsigned packed) {
  return Vec3(packed >> 11U, packed >> 5U & 63U, packed & 31U) * 255.0F / Vec3(31.0F, 63.0F, 31.0F);
}

Fit fit_between(const Colours& colours, const Vec3& one_end, const Vec3& other_end) {
  constexpr std::array code_of_third{0U, 2U, 3U, 1U};
  const std::uint16_t one = to_565(one_end);
  const std::uint16_t other = to_565(other_end);
  Fit fit{{std::max(one, other), std::min(one, other)}};
  const Vec3 start = from_565(fit.block.first);
  const Vec3 line = from_565(fit.block.second) - start;
  const Vec3 to_thirds = one == other ? Vec3(0.0F) : line * 3.0F / glm::dot(line, line);
  for (std::size_t index = 0; index < colours.size(); ++index) {
    const long third = std::clamp(std::lrint(glm::dot(colours[index] - start, to_thirds)), 0L, 3L);
    fit.shares[index] = static_cast<float>(third) / 3.0F;
    fit.block.codes |= code_of_third[third] << (2 * index);
    const Vec3 miss = start + line * fit.shares[index] - colours[index];
    fit.error += glm::dot(miss, miss);
  }
  return fit;
}

/// Keeps each texel's place on the line, and moves the ends to where least squares puts them.
Fit refined(const Colours& colours, const Vec3& mean, const Fit& fit) {
  float mean_share = 0.0F;
  for (const float share : fit.shares) {
    mean_share += share / 16.0F;
  }
  Vec3 slope(0.0F);
  float spread = 0.0F;
  for (std::size_t index = 0; index < colours.size(); ++index) {
    const float offset = fit.shares[index] - mean_share;
    slope += (colours[index] - mean) * offset;
    spread += offset * offset;
  }
  if (spread < 1e-3F) {
    // Nearly one colour: ends a step to each side put thirds between the colours that 565 has.
    const Vec3 step(8.0F, 4.0F, 8.0F);
    const Vec3 nearest = from_565(to_565(mean));
    return fit_between(colours, nearest,
                       nearest + glm::clamp((mean - nearest) * 3.0F, -step, step));
  }
  slope /= spread;
  return fit_between(colours, mean - slope * mean_share, mean + slope * (1.0F - mean_share));
}

/// Lays the ends along the direction in which the colours vary most.
ColourBlock encode_colours(const Block& block) {
  Colours colours{};
  Vec3 mean(0.0F);
  for (std::size_t index = 0; index < block.size(); ++index) {
    colours[index] = Vec3(block[index][0], block[index][1], block[index][2]);
    mean += colours[index] / 16.0F;
  }
  const auto from_mean = [&](const Vec3& colour) { return glm::dot(colour - mean, colour - mean); };
  Vec3 axis = std::ranges::max(colours, {}, from_mean) - mean;
  for (int round = 0; round < 3; ++round) {  // Power iteration.
    Vec3 next(0.0F);
    for (const Vec3& colour : colours) {
      next += (colour - mean) * glm::dot(colour - mean, axis);
    }
    axis = next / std::max(glm::length(next), 1e-6F);
  }
  const auto along = [&](const Vec3& colour) { return glm::dot(colour - mean, axis); };
  const auto [low, high] = std::ranges::minmax(colours, {}, along);
  const Fit first = fit_between(colours, mean + axis * along(low), mean + axis * along(high));
  const Fit second = refined(colours, mean, first);
  return second.error < first.error ? second.block : first.block;
}

/// A BC4 block: eight even steps from the highest value to the lowest.
std::uint64_t encode_channel(const Block& block, std::size_t channel) {
  constexpr std::array<std::uint64_t, 8> code_of_step{0, 2, 3, 4, 5, 6, 7, 1};
  const auto [least, most] =
      std::ranges::minmax(block, {}, [&](const Texel& texel) { return texel[channel]; });
  const unsigned high = most[channel];
  const unsigned range = high - least[channel];
  std::uint64_t bits = high | (high - range) << 8U;
  for (std::size_t index = 0; range > 0 && index < block.size(); ++index) {
    bits |= code_of_step[((high - block[index][channel]) * 7 + range / 2) / range]
            << (16 + 3 * index);
  }
  return bits;
}

}  // namespace

Bytes encode_level(const Image& image, TextureFormat format) {
  Bytes bytes;
  const auto append = [&](const auto& value) {
    bytes.append_range(std::as_bytes(std::span(&value, 1)));
  };
  if (format == TextureFormat::rgba8) {
    bytes.append_range(std::as_bytes(std::span(image.texels)));
    return bytes;
  }
  for (int top = 0; top < image.height; top += 4) {
    for (int left = 0; left < image.width; left += 4) {
      Block block{};
      for (int index = 0; index < 16; ++index) {
        block[index] = image.at(left + index % 4, top + index / 4);
      }
      if (format == TextureFormat::bc5) {
        append(std::array{encode_channel(block, 0), encode_channel(block, 1)});
        continue;
      }
      if (format == TextureFormat::bc3) {
        append(encode_channel(block, 3));
      }
      append(encode_colours(block));
    }
  }
  return bytes;
}

}  // namespace sprawl
