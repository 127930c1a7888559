#include "import/import_map.hpp"

#include "import/driving_side.hpp"
#include "import/elevation.hpp"
#include "import/gdal_session.hpp"
#include "import/osm_buildings.hpp"
#include "import/osm_land.hpp"
#include "import/osm_roads.hpp"
#include "import/osm_strips.hpp"
#include "import/osm_water.hpp"
#include "import/remnants.hpp"
#include "import/shores.hpp"
#include "import/world_extent.hpp"
#include "world/projection.hpp"

namespace sprawl {
namespace {

/// What can be refused without reading the map.
Result<> check_settings(const ImportSettings& settings) {
  if (settings.bounds) {
    if (const Result<osm::WorldExtent> extent = osm::extent_of_box(*settings.bounds); !extent) {
      return fail("--bounds {}", extent.error().message);
    }
  }
  for (const Path& file : settings.elevation) {
    SPRAWL_TRY(check_input_file(file));
  }
  return {};
}

std::string name_of(Path file) {
  while (file.extension() == ".osm" || file.extension() == ".pbf" || file.extension() == ".gz" ||
         file.extension() == ".bz2" || file.extension() == ".xml") {
    file = file.stem();
  }
  return file.filename().string();
}

}  // namespace

Result<Map> import_map(const ImportSettings& settings, Jobs& jobs) {
  SPRAWL_TRY(check_settings(settings));
  Result<osm::Extract> extract = osm::read_extract(settings.file, settings.bounds);
  SPRAWL_TRY(extract);
  Result<osm::WorldExtent> extent =
      settings.bounds ? osm::extent_of_box(*settings.bounds) : osm::built_up_extent(*extract);
  if (!extent) {
    return fail("{}: {}", settings.file.string(), extent.error().message);
  }
  if (settings.replaced) {
    extent = osm::in_frame_of(*settings.replaced, *extent);
  }
  const Projection projection(extent->origin_lonlat);
  extract->for_each_point([&](DVec2& point) { point = projection.to_world(point); });

  osm::Conversion conversion{.extract = std::move(*extract),
                             .kept = settings.bounds ? extent->wanted : extent->tiles.area()};
  conversion.skipped = conversion.extract.skipped;
  Map& map = conversion.map;
  map.info = {.name = name_of(settings.file),
              .tiles = extent->tiles,
              .driving_side = settings.driving_side.value_or(
                  osm::driving_side_of(conversion.extract, extent->origin_lonlat)),
              .on_earth = true,
              .origin_lonlat = extent->origin_lonlat,
              .credits = {"Map data © OpenStreetMap contributors, ODbL"}};
  map.elevation = [](const DVec2&) { return flat_land_height; };
  if (!settings.elevation.empty()) {
    const Result<double> spacing = import_elevation(settings.elevation, map);
    SPRAWL_TRY(spacing);
    conversion.elevation_spacing = *spacing;
  }
  osm::mend_remnants(conversion, extent->wanted);
  osm::convert_land(conversion);
  osm::convert_strips(conversion);
  osm::convert_water(conversion, extent->wanted);
  const osm::Surroundings surroundings(conversion);
  osm::convert_roads(conversion, surroundings);
  osm::convert_buildings(conversion, surroundings, jobs);
  osm::pave_harbours(conversion, surroundings);
  if (map.features.roads.empty() && map.features.buildings.empty()) {
    return fail(
        "{}: holds no roads and no buildings {}", settings.file.string(),
        settings.bounds ? "within --bounds, which are WEST,SOUTH,EAST,NORTH" : "that can be built");
  }
  for (const auto& [reason, count] : conversion.skipped) {
    map.info.skipped.push_back({reason, count});
  }
  return std::move(map);
}

}  // namespace sprawl
