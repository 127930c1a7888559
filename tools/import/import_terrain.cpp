#include "import/import_terrain.hpp"

#include <algorithm>
#include <array>

#include "core/log.hpp"
#include "import/elevation.hpp"
#include "import/heightmap.hpp"
#include "import/world_extent.hpp"
#include "world/terrain.hpp"

namespace sprawl {
namespace {

constexpr DVec2 default_heights{0.0, 500.0};  // Metres.

/// The coarsest spacing of stored heights that loses nothing of samples `metres` apart, as far as
/// the cooked ground can show them and memory allows.
int spacing_to_store(double metres, const TileRange& tiles) {
  constexpr int most_samples = 8192;  // Along a side of the world.
  const int side = std::max(tiles.columns(), tiles.rows()) * tile_size;
  int spacing = Map().height_spacing;
  while (spacing > terrain_spacing && spacing > metres / 2.0 && side / spacing < most_samples) {
    spacing /= 2;
  }
  return spacing;
}

/// A Catmull-Rom surface, which passes through the samples and shows no facets between them.
float smooth_height_at(const HeightGrid& grid, const DVec2& point) {
  const DVec2 place = glm::clamp((point - grid.corner) / grid.spacing, 0.0, grid.side - 1.0);
  const IVec2 cell(place);
  const auto curve = [](const std::array<double, 4>& values, double share) {
    const auto [before, start, end, after] = values;
    const double cubic = 3.0 * (start - end) + after - before;
    const double square = 2.0 * before - 5.0 * start + 4.0 * end - after;
    return start + share * (end - before + share * (square + share * cubic)) / 2.0;
  };
  std::array<double, 4> rows{};
  for (int row = 0; row < 4; ++row) {
    std::array<double, 4> values{};
    for (int column = 0; column < 4; ++column) {
      values[column] = grid.at(glm::clamp(cell + IVec2(column, row) - 1, 0, grid.side - 1));
    }
    rows[row] = curve(values, place.x - cell.x);
  }
  return static_cast<float>(curve(rows, place.y - cell.y));
}

Result<> scale_to_metres(HeightGrid& grid, const Heightmap& file,
                         const HeightmapSettings& settings) {
  std::optional<double> full_scale = file.full_scale();
  // Terrain generators write floating-point samples from 0 to 1.
  const auto is_share = [](float sample) { return sample >= 0.0F && sample <= 1.0F; };
  if (!full_scale && std::ranges::all_of(grid.heights, is_share)) {
    full_scale = 1.0;
  }
  if (settings.heights && !full_scale) {
    return fail("its samples are metres already, so --heights does not apply");
  }
  // A surveyed file of unsigned integers holds metres too, unless the user says otherwise.
  if (full_scale && (settings.heights || !file.place())) {
    const DVec2 range = settings.heights.value_or(default_heights);
    for (float& height : grid.heights) {
      height = static_cast<float>(glm::mix(range.x, range.y, height / *full_scale));
    }
    if (!settings.heights) {
      log_note("Taking black as {} m and white as {} m; --heights sets that.", range.x, range.y);
    }
    if (*full_scale == 255.0) {
      log_warning("{}: has 8 bits a sample, so slopes will be stepped", settings.file.string());
    }
  }
  if (const auto [lowest, highest] = std::ranges::minmax(grid.heights);
      lowest < lowest_land || highest > highest_land) {
    return fail("its heights run from {} to {} m, and land lies between {} and {} m", lowest,
                highest, lowest_land, highest_land);
  }
  return {};
}

Result<> import_as_grid(const Heightmap& file, const HeightmapSettings& settings, Map& map) {
  const double cells = std::max(file.size().x, file.size().y) - 1;
  const double extent = settings.extent.value_or(std::max(cells, 1.0) * terrain_spacing);
  if (!(extent > 0.0 && extent <= largest_world_tiles * tile_size)) {
    return fail("{}: a world is more than 0 and at most {} m a side, not {} m; see --extent",
                settings.file.string(), largest_world_tiles * tile_size, extent);
  }
  Result<HeightGrid> grid = file.samples();
  SPRAWL_TRY(grid);
  if (const Result<> scaled = scale_to_metres(*grid, file, settings); !scaled) {
    return fail("{}: {}", settings.file.string(), scaled.error().message);
  }
  if (!settings.extent) {
    log_note("Taking the samples as {} m apart; --extent sets that.", terrain_spacing);
  }
  grid->spacing = extent / cells;
  grid->corner = -DVec2(file.size() - 1) * grid->spacing / 2.0;
  const int half = static_cast<int>(std::ceil(extent / 2.0 / tile_size));
  map.info.tiles = {{-half, -half}, {half - 1, half - 1}};
  map.height_spacing = spacing_to_store(grid->spacing, map.info.tiles);
  map.elevation = [heights = std::make_shared<const HeightGrid>(std::move(*grid))](
                      const DVec2& point) { return smooth_height_at(*heights, point); };
  return {};
}

Result<> import_on_earth(const Heightmap& file, const Rect& place,
                         const HeightmapSettings& settings, Map& map) {
  constexpr double metres_per_degree = 111'200.0;
  const Rect wanted = settings.bounds.value_or(place);
  const std::string covers =
      fmt::format("{}: covers longitude {:.3f} to {:.3f} and latitude {:.3f} to {:.3f}",
                  settings.file.string(), place.min.x, place.max.x, place.min.y, place.max.y);
  // A box across the 180th meridian runs backwards, and is checked when its heights are read.
  if (wanted.min.x < wanted.max.x && !wanted.overlaps(place)) {
    return fail("{}, and --bounds=WEST,SOUTH,EAST,NORTH lies outside that", covers);
  }
  const Result<osm::WorldExtent> extent = osm::extent_of_box(wanted);
  if (!extent) {
    const Rect example = Rect{place.centre(), place.centre()}.grown(0.04);
    return fail("{}. {} {}; choose a part, as in --bounds={:.2f},{:.2f},{:.2f},{:.2f}", covers,
                settings.bounds ? "--bounds" : "That", extent.error().message, example.min.x,
                example.min.y, example.max.x, example.max.y);
  }
  map.info.tiles = extent->tiles;
  map.info.on_earth = true;
  map.info.origin_lonlat = extent->origin_lonlat;
  map.height_spacing =
      spacing_to_store(place.size().y * metres_per_degree / file.size().y, map.info.tiles);
  return import_elevation(std::array{settings.file}, map).transform([](double) {});
}

}  // namespace

Result<Map> import_terrain(const HeightmapSettings& settings) {
  const Result<Heightmap> file = Heightmap::open(settings.file);
  SPRAWL_TRY(file);
  const std::optional<Rect> place = file->place();
  if (settings.bounds && !place) {
    return fail("{}: does not say where on Earth it lies, so --bounds does not apply",
                settings.file.string());
  }
  if (place && settings.heights && !settings.extent) {
    return fail("{}: has a place on Earth and heights of its own; to set them, give --extent too",
                settings.file.string());
  }
  Map map{.info = {.name = settings.file.stem().string()}};
  SPRAWL_TRY(place && !settings.extent ? import_on_earth(*file, *place, settings, map)
                                       : import_as_grid(*file, settings, map));
  return map;
}

}  // namespace sprawl
