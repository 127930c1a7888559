#include "import/heightmap.hpp"

#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/log.hpp"
#include "import/elevation.hpp"

namespace sprawl {
namespace {

bool is_raw(const Path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });
  return extension == ".r16" || extension == ".raw";
}

/// Bytes in the wrong order turn land into noise, which swapping them would smooth.
bool looks_big_endian(const Bytes& bytes) {
  std::array<std::int64_t, 2> steps{};  // Between neighbours, in the first and the second bytes.
  for (std::size_t index = 2; index < bytes.size(); ++index) {
    steps.at(index % 2) +=
        std::abs(std::to_integer<int>(bytes[index]) - std::to_integer<int>(bytes[index - 2]));
  }
  // Samples widened from 8 bits have a low byte that never changes.
  return steps[0] > 0 && steps[1] > 4 * steps[0] && steps[1] > 8 * std::ssize(bytes);
}

Result<> read_raw(const Path& file, HeightGrid& grid) {
  const Result<Bytes> bytes = read_file_part(file, 0, 2 * grid.heights.size());
  SPRAWL_TRY(bytes);
  if (looks_big_endian(*bytes)) {
    log_warning(
        "{}: looks big-endian, and is read as little-endian; if the land is all spikes, export it "
        "in the Windows byte order",
        file.string());
  }
  for (std::size_t index = 0; index < grid.heights.size(); ++index) {
    grid.heights[index] = static_cast<float>(std::to_integer<int>((*bytes)[2 * index]) +
                                             256 * std::to_integer<int>((*bytes)[2 * index + 1]));
  }
  return {};
}

Result<> read_band(const Path& file, GDALRasterBandH band, IVec2 size, HeightGrid& grid) {
  const GdalSession gdal;
  if (GDALRasterIO(band, GF_Read, 0, 0, size.x, size.y, grid.heights.data(), size.x, size.y,
                   GDT_Float32, 0, grid.side * static_cast<int>(sizeof(float))) != CE_None ||
      gdal.error()) {
    return fail("{}: cut off or damaged: {}", file.string(), gdal.error().value_or("unreadable"));
  }
  int has_voids = 0;
  const auto void_mark = static_cast<float>(GDALGetRasterNoDataValue(band, &has_voids));
  for (int row = 0; row < grid.side; ++row) {
    for (int column = 0; column < grid.side; ++column) {
      const float value = grid.at(glm::min(IVec2(column, row), size - 1));
      const bool is_void = std::isinf(value) || (has_voids != 0 && value == void_mark);
      grid.at({column, row}) = is_void ? std::numeric_limits<float>::quiet_NaN() : value;
    }
  }
  if (std::ranges::all_of(grid.heights, [](float value) { return std::isnan(value); })) {
    return fail("{}: all of its samples are voids", file.string());
  }
  fill_voids(grid);
  return {};
}

}  // namespace

Result<Heightmap> Heightmap::open(const Path& file) {
  SPRAWL_TRY(check_input_file(file));
  Heightmap map;
  map.file_ = file;
  if (is_raw(file)) {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(file, error);
    const auto side = static_cast<std::uintmax_t>(std::sqrt(static_cast<double>(bytes) / 2.0));
    if (2 * side * side != bytes) {
      return fail("{}: its {} bytes are not a square of 16-bit samples", file.string(), bytes);
    }
    map.size_ = IVec2(static_cast<int>(side));
  } else {
    const GdalSession gdal;
    map.raster_ = GdalSession::open(file, GDAL_OF_RASTER, {"PNG", "GTiff", "SRTMHGT"});
    if (!map.raster_ || GDALGetRasterCount(map.raster_.get()) == 0) {
      SPRAWL_TRY(check_srtm_file(file));
      return fail("{}: not a PNG, a TIFF, an .r16 file or a whole SRTM tile named like N43E007.hgt",
                  file.string());
    }
    map.size_ = {GDALGetRasterXSize(map.raster_.get()), GDALGetRasterYSize(map.raster_.get())};
  }
  return map;
}

std::optional<Rect> Heightmap::place() const {
  std::array<double, 6> placement{};
  const GdalSession gdal;
  OGRSpatialReferenceH own = raster_ ? GDALGetSpatialRef(raster_.get()) : nullptr;
  if (own == nullptr || GDALGetGeoTransform(raster_.get(), placement.data()) != CE_None) {
    return std::nullopt;
  }
  OGRSpatialReferenceH earth = OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
  OSRSetAxisMappingStrategy(earth, OAMS_TRADITIONAL_GIS_ORDER);
  OGRCoordinateTransformationH to_earth = OCTNewCoordinateTransformation(own, earth);
  Rect degrees;
  for (const IVec2 corner : {IVec2(0), IVec2(size_.x, 0), IVec2(0, size_.y), size_}) {
    DVec2 point;
    GDALApplyGeoTransform(placement.data(), corner.x, corner.y, &point.x, &point.y);
    if (to_earth != nullptr && OCTTransform(to_earth, 1, &point.x, &point.y, nullptr) != 0) {
      degrees.add(point);
    }
  }
  OCTDestroyCoordinateTransformation(to_earth);
  OSRDestroySpatialReference(earth);
  return degrees.empty() ? std::nullopt : std::optional(degrees);
}

std::optional<double> Heightmap::full_scale() const {
  const GDALDataType type =
      raster_ ? GDALGetRasterDataType(GDALGetRasterBand(raster_.get(), 1)) : GDT_UInt16;
  if (type == GDT_Byte || type == GDT_UInt16) {
    return type == GDT_Byte ? 255.0 : 65535.0;
  }
  return std::nullopt;
}

Result<HeightGrid> Heightmap::samples() const {
  HeightGrid grid{.side = std::max(size_.x, size_.y)};
  if (std::min(size_.x, size_.y) < 2 || grid.side > largest_heightmap) {
    return fail("{}: it has {} x {} samples, and a side takes from 2 to {}", file_.string(),
                size_.x, size_.y, largest_heightmap);
  }
  grid.heights.resize(static_cast<std::size_t>(grid.side) * grid.side);
  SPRAWL_TRY(raster_ ? read_band(file_, GDALGetRasterBand(raster_.get(), 1), size_, grid)
                     : read_raw(file_, grid));
  return grid;
}

}  // namespace sprawl
