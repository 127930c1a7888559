#include "model/image.hpp"

#include <cpl_vsi.h>
#include <gdal.h>

#include <cmath>
#include <memory>
#include <mutex>

#include "model/model_limits.hpp"

namespace sprawl {
namespace {

constexpr std::array<const char*, 8> formats{"PNG", "JPEG", "TGA",   "BMP",
                                             "GIF", "WEBP", "GTiff", nullptr};
constexpr std::array<const char*, 1> no_side_files{};

/// Lends bytes to GDAL as a file, and keeps its messages off the terminal meanwhile.
struct LentFile {
  // TGA has no signature, so GDAL goes by the name. The other formats ignore it.
  explicit LentFile(std::span<const std::byte> bytes)
      : name(fmt::format("/vsimem/{}.tga", static_cast<void*>(this))) {
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
    CPLPushErrorHandler(CPLQuietErrorHandler);
    auto* data = reinterpret_cast<GByte*>(const_cast<std::byte*>(bytes.data()));
    VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), data, bytes.size(), FALSE));
  }
  LentFile(const LentFile&) = delete;
  LentFile& operator=(const LentFile&) = delete;
  ~LentFile() {
    VSIUnlink(name.c_str());
    CPLPopErrorHandler();
  }

  std::string name;
};

/// Each band's values as they are, but for the low byte of 16-bit ones.
bool read_bands(GDALDatasetH dataset, int bands, Image& image) {
  const bool wide = GDALGetRasterDataType(GDALGetRasterBand(dataset, 1)) == GDT_UInt16;
  std::vector<std::uint16_t> row(static_cast<std::size_t>(image.width) * 4);
  for (int y = 0; y < image.height; ++y) {
    if (GDALDatasetRasterIO(dataset, GF_Read, 0, y, image.width, 1, row.data(), image.width, 1,
                            GDT_UInt16, bands, nullptr, 8, 0, 2) != CE_None) {
      return false;
    }
    for (int x = 0; x < image.width; ++x) {
      Texel& texel = image.texels.emplace_back(Texel{0, 0, 0, 255});
      for (int band = 0; band < bands; ++band) {
        texel.at(band) = static_cast<std::uint8_t>(row[x * 4 + band] >> (wide ? 8U : 0U));
      }
    }
  }
  return true;
}

/// What each value of a lone band stands for: an entry of its palette, or a grey.
std::array<Texel, 256> palette_of(GDALRasterBandH band) {
  GDALColorTableH table = GDALGetRasterColorTable(band);
  const char* bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
  const int brightest =
      bits != nullptr && *bits < '8' && bits[1] == 0 ? (1 << (*bits - '0')) - 1 : 255;
  std::array<Texel, 256> palette{};
  for (int index = 0; index < 256; ++index) {
    const auto grey = static_cast<short>(std::min(index * 255 / std::max(brightest, 1), 255));
    GDALColorEntry entry{grey, grey, grey, 255};
    if (table != nullptr) {
      GDALGetColorEntryAsRGB(table, index, &entry);
    }
    palette.at(index) = {static_cast<std::uint8_t>(entry.c1), static_cast<std::uint8_t>(entry.c2),
                         static_cast<std::uint8_t>(entry.c3), static_cast<std::uint8_t>(entry.c4)};
  }
  return palette;
}

}  // namespace

Result<Image> decode_image(std::span<const std::byte> file) {
  if (file.empty()) {
    return fail("it is empty");
  }
  const LentFile lent(file);
  const std::unique_ptr<void, decltype(&GDALClose)> dataset(
      GDALOpenEx(lent.name.c_str(), GDAL_OF_RASTER, formats.data(), nullptr, no_side_files.data()),
      GDALClose);
  if (!dataset || GDALGetRasterCount(dataset.get()) == 0) {
    return fail("it is not a PNG, JPEG, TGA, BMP, TIFF, GIF or WebP image");
  }
  Image image{GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get())};
  if (std::max(image.width, image.height) > model_limits::image_side) {
    return fail("it is {} x {}, and the limit is {} a side", image.width, image.height,
                model_limits::image_side);
  }
  const int bands = std::min(GDALGetRasterCount(dataset.get()), 4);
  image.texels.reserve(static_cast<std::size_t>(image.width) * image.height);
  if (!read_bands(dataset.get(), bands, image)) {
    return fail("it is damaged or cut off");
  }
  if (bands < 3) {
    const std::array palette = palette_of(GDALGetRasterBand(dataset.get(), 1));
    for (Texel& texel : image.texels) {
      const std::uint8_t alpha = texel[1];
      texel = palette.at(texel[0]);
      texel[3] = bands == 2 ? alpha : texel[3];
    }
  }
  return image;
}

std::uint8_t to_byte(float share) {
  return share > 0.0F ? static_cast<std::uint8_t>(std::lrint(std::min(share, 1.0F) * 255.0F)) : 0;
}

std::uint8_t to_srgb(float linear) {
  return to_byte(linear <= 0.0031308F ? linear * 12.92F
                                      : 1.055F * std::pow(linear, 1.0F / 2.4F) - 0.055F);
}

float from_srgb(std::uint8_t encoded) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> linear{};
    for (std::size_t index = 0; index < linear.size(); ++index) {
      const float share = static_cast<float>(index) / 255.0F;
      linear.at(index) =
          share <= 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
    }
    return linear;
  }();
  return table[encoded];
}

}  // namespace sprawl
