// The cooked texture: mipmapped, and block-compressed unless it is tiny.
#pragma once

#include <cstdint>
#include <vector>

#include "core/bytes.hpp"

namespace sprawl {

enum class TextureFormat : std::uint8_t {
  rgba8,
  bc1,  ///< Colour with no alpha.
  bc3,  ///< Colour and alpha.
  bc5,  ///< The X and Y of a normal.
};

struct Texture {
  TextureFormat format = TextureFormat::rgba8;
  bool srgb = true;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Bytes> levels;  ///< From the largest down to 1 x 1. Row 0 is at v = 0.

  void members(this auto& self, auto& visit) {
    visit(self.format, self.srgb, self.width, self.height, self.levels);
  }
};

}  // namespace sprawl
