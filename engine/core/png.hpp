// PNG files: colour pictures, and 16-bit grey images for heights. Rows run from the top.
#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  ///< Three sRGB bytes a pixel.
};

struct GreyImage {
  int width = 0;
  int height = 0;
  std::vector<std::uint16_t> samples;
};

[[nodiscard]] Result<> write_png(const Path& path, const Picture& picture);
[[nodiscard]] Result<> write_png(const Path& path, const GreyImage& image);

/// Refuses anything but 16-bit grey, and images with a side above `largest_side`.
[[nodiscard]] Result<GreyImage> read_grey_png(const Path& path, int largest_side);

}  // namespace sprawl
