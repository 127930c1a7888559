#include "import/elevation.hpp"

#include <cpl_string.h>
#include <gdal_utils.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/log.hpp"
#include "import/gdal_session.hpp"
#include "world/projection.hpp"

namespace sprawl {
namespace {

constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

bool is_unknown(float height) {
  return std::isnan(height);
}

/// GDAL's arguments for resampling onto the samples of `info.tiles`. `Projection` is the unit
/// sphere's stereographic projection with its axes scaled, so the scale moves into the extent.
CPLStringList warp_arguments(const WorldInfo& info, double spacing) {
  constexpr double radius = 6371000.0;
  constexpr double probe = 0.001;  // Degrees.
  const Projection projection(info.origin_lonlat);
  const double on_sphere = radius * glm::radians(probe);
  const double east = on_sphere * std::cos(glm::radians(info.origin_lonlat.y)) /
                      projection.to_world(info.origin_lonlat + DVec2(probe, 0.0)).x;
  const double north = on_sphere / projection.to_world(info.origin_lonlat + DVec2(0.0, probe)).y;
  const Rect area = info.tiles.area().grown(spacing / 2.0);
  const std::string words = fmt::format(
      "-of MEM -ot Float32 -r cubic -et 0.02 -novshift -dstnodata nan -te {} {} {} {} -ts {} {} "
      "-t_srs \"+proj=stere +R={} +lon_0={} +lat_0={}\"",
      area.min.x * east, area.max.y * north, area.max.x * east, area.min.y * north,
      area.size().x / spacing, area.size().y / spacing, radius, info.origin_lonlat.x,
      info.origin_lonlat.y);
  return CPLStringList(CSLTokenizeString(words.c_str()));
}

/// Of the values that files use for voids without saying so, the one that this band has.
std::optional<double> undeclared_void(GDALRasterBandH band) {
  int declared = 0;
  GDALGetRasterNoDataValue(band, &declared);
  std::array<double, 2> range{};
  if (declared != 0 || GDALComputeRasterMinMax(band, 0, range.data()) != CE_None) {
    return std::nullopt;
  }
  return range[0] <= -999.0 ? std::optional(range[0]) : std::nullopt;
}

Result<Dataset> open_raster(const Path& file) {
  SPRAWL_TRY(check_input_file(file));
  Dataset source = GdalSession::open(file, GDAL_OF_RASTER, {"GTiff", "SRTMHGT"});
  if (!source) {
    SPRAWL_TRY(check_srtm_file(file));
    return fail("{}: neither a GeoTIFF nor a whole SRTM tile with a name like N43E007.hgt",
                file.string());
  }
  if (const int bands = GDALGetRasterCount(source.get()); bands < 1 || bands > 2) {
    return fail("{}: has {} bands, so it is a picture, not elevation", file.string(), bands);
  }
  if (std::array<double, 6> placement{};
      GDALGetSpatialRef(source.get()) == nullptr ||
      GDALGetGeoTransform(source.get(), placement.data()) != CE_None) {
    return fail("{}: does not say where on Earth it lies", file.string());
  }
  return source;
}

/// Metres from north to south.
double sample_spacing(GDALDatasetH raster) {
  constexpr double metres_per_degree = 111'200.0;
  std::array<double, 6> placement{};
  GDALGetGeoTransform(raster, placement.data());
  OGRSpatialReferenceH system = GDALGetSpatialRef(raster);
  return std::hypot(placement[2], placement[5]) *
         (OSRIsGeographic(system) != 0 ? metres_per_degree : OSRGetLinearUnits(system, nullptr));
}

/// Returns the file's `sample_spacing`, or nothing if it covers none of the world.
Result<std::optional<double>> lay_over(const Path& file, WorldInfo& info, HeightGrid& grid) {
  const GdalSession gdal;
  const Result<Dataset> source = open_raster(file);
  SPRAWL_TRY(source);
  GDALDatasetH input = source->get();
  GDALRasterBandH band = GDALGetRasterBand(input, 1);
  CPLStringList arguments = warp_arguments(info, grid.spacing);
  if (const std::optional<double> marker = undeclared_void(band)) {
    arguments.AddString("-srcnodata").AddString(fmt::to_string(*marker).c_str());
  }
  GDALWarpAppOptions* options = GDALWarpAppOptionsNew(arguments.List(), nullptr);
  const Dataset warped(GDALWarp("", nullptr, 1, &input, options, nullptr));
  GDALWarpAppOptionsFree(options);
  if (!warped || gdal.error()) {
    return fail("{}: cut off or damaged: {}", file.string(), gdal.error().value_or("unreadable"));
  }
  const std::string_view unit = GDALGetRasterUnitType(band);
  const double metres = unit.contains("ft") || unit.contains("foot") || unit == "feet" ? 0.3048 : 1;
  const double scale = GDALGetRasterScale(band, nullptr) * metres;
  const double shift = GDALGetRasterOffset(band, nullptr) * metres;
  const int columns = GDALGetRasterXSize(warped.get());
  std::vector<float> samples(columns);
  bool covers = false;
  for (int row = 0; row < GDALGetRasterYSize(warped.get()); ++row) {
    require(GDALRasterIO(GDALGetRasterBand(warped.get(), 1), GF_Read, 0, row, columns, 1,
                         samples.data(), columns, 1, GDT_Float32, 0, 0) == CE_None,
            "a raster in memory can be read");
    for (int column = 0; column < columns; ++column) {
      if (const double height = samples[column] * scale + shift; height <= highest_land) {
        grid.at({column, row}) = static_cast<float>(std::max(height, lowest_land));
        covers = true;
      }
    }
  }
  const bool srtm = GDALGetDriverShortName(GDALGetDatasetDriver(input)) == std::string("SRTMHGT");
  const char* credit = srtm ? "Elevation: NASA Shuttle Radar Topography Mission"
                            : GDALGetMetadataItem(input, "TIFFTAG_COPYRIGHT", nullptr);
  if (covers && credit != nullptr && !std::ranges::contains(info.credits, credit)) {
    info.credits.emplace_back(credit);
  }
  return covers ? std::optional(sample_spacing(input)) : std::nullopt;
}

}  // namespace

Result<> check_srtm_file(const Path& file) {
  if (!EQUAL(file.extension().c_str(), ".hgt")) {
    return {};
  }
  constexpr std::array<std::uintmax_t, 2> sizes{2 * 1201 * 1201, 2 * 3601 * 3601};
  std::error_code error;
  if (const std::uintmax_t bytes = file_size(file, error); !std::ranges::contains(sizes, bytes)) {
    return fail("{}: has {} bytes, but a whole SRTM tile has {} or {}; download it again",
                file.string(), bytes, sizes[0], sizes[1]);
  }
  return fail(
      "{}: only its name says where an SRTM tile lies; name it for its south-west corner, as in "
      "N43E007.hgt",
      file.string());
}

// GDAL's own filler slows down with the size of a void, and a missing tile is a very large one.
void fill_voids(HeightGrid& grid) {
  if (std::ranges::none_of(grid.heights, is_unknown)) {
    return;
  }
  HeightGrid coarse{grid.corner + grid.spacing / 2.0, grid.spacing * 2.0, (grid.side + 1) / 2};
  for (int row = 0; row < coarse.side; ++row) {
    for (int column = 0; column < coarse.side; ++column) {
      float sum = 0.0F;
      float known = 0.0F;
      for (const IVec2 step : {IVec2(0, 0), IVec2(1, 0), IVec2(0, 1), IVec2(1, 1)}) {
        const float height = grid.at(glm::min(2 * IVec2(column, row) + step, grid.side - 1));
        sum += is_unknown(height) ? 0.0F : height;
        known += is_unknown(height) ? 0.0F : 1.0F;
      }
      coarse.heights.push_back(known > 0.0F ? sum / known : unknown);
    }
  }
  fill_voids(coarse);
  for (int row = 0; row < grid.side; ++row) {
    for (int column = 0; column < grid.side; ++column) {
      if (float& height = grid.at({column, row}); is_unknown(height)) {
        height =
            coarse.side == 1 ? coarse.heights[0] : coarse.height_at(grid.position({column, row}));
      }
    }
  }
}

Result<double> import_elevation(std::span<const Path> files, Map& map) {
  const Rect area = map.info.tiles.area();
  const IVec2 samples = IVec2(area.size()) / map.height_spacing + 1;
  HeightGrid grid{area.min, static_cast<double>(map.height_spacing),
                  std::max(samples.x, samples.y)};
  grid.heights.assign(static_cast<std::size_t>(grid.side) * grid.side, unknown);
  std::vector<std::string> misses;
  double finest = std::numeric_limits<double>::max();
  for (const Path& file : files) {
    const Result<std::optional<double>> laid = lay_over(file, map.info, grid);
    SPRAWL_TRY(laid);
    finest = std::min(finest, laid->value_or(finest));
    if (!*laid) {
      const Projection projection(map.info.origin_lonlat);
      const DVec2 north_west = projection.to_lonlat(area.min);
      const DVec2 south_east = projection.to_lonlat(area.max);
      misses.push_back(fmt::format(
          "{}: has no heights for the map, which lies at longitude {:.3f} to {:.3f} and latitude "
          "{:.3f} to {:.3f}",
          file.string(), north_west.x, south_east.x, south_east.y, north_west.y));
    }
  }
  if (misses.size() == files.size()) {
    return fail("{}", misses.front());
  }
  for (const std::string& miss : misses) {
    log_warning("{}", miss);
  }
  const auto known = std::ssize(grid.heights) - std::ranges::count_if(grid.heights, is_unknown);
  if (const auto percent = 100 * known / (samples.x * samples.y); percent < 90) {
    log_warning("the elevation covers {}% of the world; the rest is filled in", percent);
  }
  fill_voids(grid);
  map.elevation = [heights = std::make_shared<const HeightGrid>(std::move(grid))](
                      const DVec2& point) { return heights->height_at(point); };
  return finest;
}

}  // namespace sprawl
