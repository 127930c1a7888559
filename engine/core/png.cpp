#include "core/png.hpp"

#include <png.h>

namespace sprawl {
namespace {

Result<> encode(const Path& path, int width, int height, png_uint_32 format, const void* pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = format;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes bytes(size);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, nullptr) == 0) {
    return fail("{}: cannot encode: {}", path.string(), image.message);
  }
  return write_file(path, std::span(bytes).first(size));
}

/// Editors add chunks about colour, by which libpng would convert samples that are not colours.
Bytes without_colour_space(std::span<const std::byte> file) {
  constexpr std::size_t frame = 12;  // Bytes of a chunk's size, name and checksum.
  std::size_t start = std::min<std::size_t>(file.size(), 8);
  Bytes kept(file.begin(), file.begin() + start);
  while (file.size() - start >= frame) {
    const auto* header = reinterpret_cast<const png_byte*>(&file[start]);
    const std::size_t size = std::min(png_get_uint_32(header) + frame, file.size() - start);
    if (const std::string name(header + 4, header + 8);
        name != "gAMA" && name != "sRGB" && name != "iCCP" && name != "cICP") {
      kept.append_range(file.subspan(start, size));
    }
    start += size;
  }
  return kept;
}

}  // namespace

Result<> write_png(const Path& path, const Picture& picture) {
  return encode(path, picture.width, picture.height, PNG_FORMAT_RGB, picture.rgb.data());
}

Result<> write_png(const Path& path, const GreyImage& image) {
  return encode(path, image.width, image.height, PNG_FORMAT_LINEAR_Y, image.samples.data());
}

Result<GreyImage> read_grey_png(const Path& path, int largest_side) {
  const Result<Bytes> bytes = read_file(path).transform(without_colour_space);
  SPRAWL_TRY(bytes);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&image, bytes->data(), bytes->size()) == 0) {
    return fail("{}: not a PNG image: {}", path.string(), image.message);
  }
  if (image.format != PNG_FORMAT_LINEAR_Y ||
      std::cmp_greater(std::max(image.width, image.height), largest_side)) {
    png_image_free(&image);
    return fail("{}: not a 16-bit grey image of at most {} pixels a side", path.string(),
                largest_side);
  }
  GreyImage grey{static_cast<int>(image.width), static_cast<int>(image.height),
                 std::vector<std::uint16_t>(std::size_t{image.width} * image.height)};
  if (png_image_finish_read(&image, nullptr, grey.samples.data(), 0, nullptr) == 0) {
    return fail("{}: damaged PNG image: {}", path.string(), image.message);
  }
  return grey;
}

}  // namespace sprawl
