// Images of eight bits a channel, and how they are read from an artist's files.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/error.hpp"

namespace sprawl {

using Texel = std::array<std::uint8_t, 4>;  ///< Red, green, blue and alpha.

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Texel> texels;  ///< Rows run from the top.

  /// Past the right or the bottom, the edge goes on.
  [[nodiscard]] const Texel& at(int x, int y) const {
    return texels[static_cast<std::size_t>(std::min(y, height - 1)) * width +
                  std::min(x, width - 1)];
  }
};

/// PNG, JPEG, TGA, BMP, TIFF, GIF or WebP, told apart by content.
[[nodiscard]] Result<Image> decode_image(std::span<const std::byte> file);

/// From 0 to 1; anything else is clamped.
[[nodiscard]] std::uint8_t to_byte(float share);
[[nodiscard]] std::uint8_t to_srgb(float linear);
[[nodiscard]] float from_srgb(std::uint8_t encoded);

}  // namespace sprawl
