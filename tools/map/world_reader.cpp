#include <algorithm>
#include <unordered_set>

#include "core/png.hpp"
#include "map/source.hpp"
#include "map/source_reading.hpp"

namespace sprawl {
namespace {

constexpr int most_height_samples = tile_size + 1;

struct WorldFile {
  WorldInfo info;
  HeightScale scale;
};

TileRange read_tiles(const XmlElement& element) {
  element.allow({"west", "north", "east", "south"});
  constexpr NumberRange range{-900, 900};
  const TileRange tiles{{element.integer("west", range), element.integer("north", range)},
                        {element.integer("east", range), element.integer("south", range)}};
  if (std::min(tiles.columns(), tiles.rows()) < 1) {
    element.refuse("is empty: west may not exceed east, nor north south");
  } else if (std::max(tiles.columns(), tiles.rows()) > largest_world_tiles) {
    element.refuse(fmt::format("spans {} x {} tiles, but the limit is {} a side", tiles.columns(),
                               tiles.rows(), largest_world_tiles));
  }
  return tiles;
}

Result<WorldFile> read_world_file(const Path& world) {
  XmlFile file(world / "world.xml", "world", source_version);
  const XmlElement root = file.root();
  root.allow({"version", "name", "driving-side"},
             {"tiles", "origin", "heights", "credit", "skipped"});
  WorldInfo info{
      .name = std::string(root.text("name", "")),
      .driving_side = root.choice<DrivingSide>("driving-side", driving_side_names, "right")};
  HeightScale scale;
  std::unordered_set<std::string_view> seen;
  for (const XmlElement& element : root.children()) {
    if (element.name() == "credit") {
      element.allow({"text"});
      info.credits.emplace_back(element.text("text"));
    } else if (element.name() == "skipped") {
      element.allow({"reason", "count"});
      info.skipped.push_back({std::string(element.text("reason")), element.positive("count")});
    } else if (!seen.insert(element.name()).second) {
      element.refuse("comes twice");
    } else if (element.name() == "tiles") {
      info.tiles = read_tiles(element);
    } else if (element.name() == "origin") {
      element.allow({"longitude", "latitude"});
      info.on_earth = true;
      info.origin_lonlat = {element.number("longitude", {-180, 180}),
                            element.number("latitude", {-90, 90})};
    } else if (element.name() == "heights") {
      element.allow({"lowest", "step", "flat"});
      scale = {element.number("lowest", height_range, scale.lowest),
               element.number("step", {0.0001, 0.5}, scale.step),
               element.number("flat", height_range, scale.flat)};
    }
  }
  if (!seen.contains("tiles")) {
    root.refuse("lacks <tiles>");
  }
  SPRAWL_TRY(file.outcome());
  return WorldFile{std::move(info), scale};
}

}  // namespace

Path heights_file(const Path& world, Tile tile) {
  return world / "heights" / fmt::format("{}_{}.png", tile.x, tile.z);
}

Result<WorldInfo> read_world_info(const Path& world) {
  return read_world_file(world).transform([](const WorldFile& file) { return file.info; });
}

Result<HeightGrid> read_heights(const Path& world, Tile tile) {
  const Result<WorldFile> settings = read_world_file(world);
  SPRAWL_TRY(settings);
  const HeightScale& scale = settings->scale;
  const Path path = heights_file(world, tile);
  if (is_absent(path)) {
    return HeightGrid{tile.corner(), tile_size, 2, std::vector(4, static_cast<float>(scale.flat))};
  }
  const Result<GreyImage> image = read_grey_png(path, most_height_samples);
  SPRAWL_TRY(image);
  if (image->width != image->height || image->width < 2) {
    return fail("{}: is {} x {} pixels, but must be square and at least 2 x 2", path.string(),
                image->width, image->height);
  }
  HeightGrid grid{tile.corner(), tile_size / (image->width - 1.0), image->width};
  grid.heights.reserve(image->samples.size());
  for (const std::uint16_t sample : image->samples) {
    grid.heights.push_back(static_cast<float>(scale.lowest + sample * scale.step));
  }
  return grid;
}

}  // namespace sprawl
