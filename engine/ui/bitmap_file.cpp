#include "ui/bitmap_file.hpp"

#include <png.h>
#include <turbojpeg.h>

namespace sprawl {
namespace {

constexpr std::int64_t largest_side = 8192;  ///< Pixels.

Result<Bitmap> blank(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > largest_side) {
    return fail("the image is {} x {} pixels, and a side must have from 1 to {}", width, height,
                largest_side);
  }
  return Bitmap{.size = {width, height}, .texels = std::vector<std::uint8_t>(width * height * 4)};
}

Result<Bitmap> decode_png(const Bytes& file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&image, png_image_free);
  if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) {
    return fail("damaged PNG image: {}", image.message);
  }
  Result<Bitmap> bitmap = blank(image.width, image.height);
  SPRAWL_TRY(bitmap);
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<std::uint8_t>& texels = bitmap->texels;
  if (png_image_finish_read(&image, nullptr, texels.data(), 0, nullptr) == 0) {
    return fail("damaged PNG image: {}", image.message);
  }
  for (std::size_t first = 0; first < texels.size(); first += 4) {
    for (std::size_t index = first; index < first + 3; ++index) {
      texels[index] = static_cast<std::uint8_t>((texels[index] * texels[first + 3] + 127) / 255);
    }
  }
  return bitmap;
}

Result<Bitmap> decode_jpeg(const Bytes& file) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS),
                                                             tj3Destroy);
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  const auto refusal = [&] {
    return fail("cannot read the JPEG image: {}", tj3GetErrorStr(decoder.get()));
  };
  if (tj3DecompressHeader(decoder.get(), bytes, file.size()) != 0) {
    return refusal();
  }
  if (tj3Get(decoder.get(), TJPARAM_JPEGWIDTH) < 0) {
    return fail("damaged JPEG image: it ends before its picture starts");
  }
  Result<Bitmap> bitmap =
      blank(tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT));
  SPRAWL_TRY(bitmap);
  if (tj3Decompress8(decoder.get(), bytes, file.size(), bitmap->texels.data(), 0, TJPF_RGBA) != 0) {
    return refusal();
  }
  return bitmap;
}

Result<Bitmap> decode(const Bytes& file) {
  const std::string_view start(reinterpret_cast<const char*>(file.data()), file.size());
  if (start.starts_with("\x89PNG")) {
    return decode_png(file);
  }
  if (start.starts_with("\xFF\xD8")) {
    return decode_jpeg(file);
  }
  return fail("not a PNG or JPEG image");
}

std::shared_ptr<const Bitmap> with_halves(Bitmap whole) {
  if (whole.size != IVec2(1)) {
    Bitmap half{.size = (whole.size + 1) / 2};
    half.texels.reserve(std::size_t{4} * half.size.x * half.size.y);
    const auto texel = [&](int column, int row) {
      const IVec2 at = glm::min(IVec2(column, row), whole.size - 1);
      return &whole.texels[std::size_t{4} * (at.y * whole.size.x + at.x)];
    };
    for (int row = 0; row < whole.size.y; row += 2) {
      for (int column = 0; column < whole.size.x; column += 2) {
        for (int channel = 0; channel < 4; ++channel) {
          const int sum = texel(column, row)[channel] + texel(column + 1, row)[channel] +
                          texel(column, row + 1)[channel] + texel(column + 1, row + 1)[channel];
          half.texels.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
        }
      }
    }
    whole.half = with_halves(std::move(half));
  }
  return std::make_shared<const Bitmap>(std::move(whole));
}

}  // namespace

Result<std::shared_ptr<const Bitmap>> read_bitmap(const Path& path) {
  const Result<Bytes> file = read_file(path);
  SPRAWL_TRY(file);
  Result<Bitmap> bitmap = decode(*file);
  if (!bitmap) {
    return fail("{}: {}", path.string(), bitmap.error().message);
  }
  return with_halves(std::move(*bitmap));
}

Result<Bytes> jpeg_of(const Picture& picture) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 85);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_420);
  tj3Set(encoder.get(), TJPARAM_NOREALLOC, 1);
  Bytes file(tj3JPEGBufSize(picture.width, picture.height, TJSAMP_420));
  auto* start = reinterpret_cast<unsigned char*>(file.data());
  std::size_t size = file.size();
  if (tj3Compress8(encoder.get(), picture.rgb.data(), picture.width, 0, picture.height, TJPF_RGB,
                   &start, &size) != 0) {
    return fail("cannot make a JPEG image: {}", tj3GetErrorStr(encoder.get()));
  }
  file.resize(size);
  return file;
}

}  // namespace sprawl
