#include <algorithm>
#include <cmath>
#include <mutex>
#include <tuple>

#include "core/png.hpp"
#include "core/progress.hpp"
#include "map/feature_text.hpp"
#include "map/polyline.hpp"
#include "map/source.hpp"
#include "map/source_format.hpp"

namespace sprawl {
namespace {

constexpr double room_to_dig = 64.0;  ///< Metres of the scale left free at each end, for edits.
constexpr double largest_sample = 65535.0;
constexpr std::string_view declaration = R"(<?xml version="1.0" encoding="UTF-8"?>)";

enum class Section : std::uint8_t { roads, buildings, areas, strips, props };

/// Gathers the lines of every tile's file, from any thread and in any order.
class TileLines {
 public:
  explicit TileLines(const TileRange& tiles)
      : tiles_(tiles), lines_(tiles.count()), versions_(tiles.count(), source_version) {}

  Result<> add(Section section, StableId id, FeatureText text) {
    if (text.line.empty()) {
      return {};
    }
    const Tile tile = Tile::containing(text.bounds.centre());
    const DVec2 size = text.bounds.size();
    if (!tiles_.contains(tile) ||
        (section != Section::areas && std::max(size.x, size.y) > largest_feature)) {
      return fail("map feature {} lies outside the world or spans more than {} m", id,
                  largest_feature);
    }
    const std::scoped_lock lock(mutex_);
    lines_[tiles_.index_of(tile)].emplace_back(section, id, std::move(text.line));
    int& version = versions_[tiles_.index_of(tile)];
    version = std::max(version, text.version);
    return {};
  }

  /// Halves `range` until single tiles are left, so that a long coast is not cut once per tile.
  Result<> add_cuts(const Area& area, const Polygon& shape, const TileRange& range) {
    const Rect bounds = bounds_of(shape.outer);
    if (!range.area().overlaps(bounds)) {
      return {};
    }
    const bool inside = range.area().contains(bounds.min) && range.area().contains(bounds.max);
    TileRange first = range;
    TileRange second = range;
    if (range.columns() > range.rows()) {
      second.first.x += range.columns() / 2;
      first.last.x = second.first.x - 1;
    } else {
      second.first.z += range.rows() / 2;
      first.last.z = second.first.z - 1;
    }
    const Polygons cuts = inside ? Polygons{shape} : intersection(shape, polygon_of(range.area()));
    for (const Polygon& cut : cuts) {
      if (range.count() == 1) {
        SPRAWL_TRY(add(Section::areas, area.id, text_of(area, cut)));
      } else {
        SPRAWL_TRY(add_cuts(area, cut, first));
        SPRAWL_TRY(add_cuts(area, cut, second));
      }
    }
    return {};
  }

  /// From one thread only.
  void add_cuts(const Strip& strip) {
    const auto range = TileRange::touching(bounds_of(strip.points));
    for (int index = 0; index < range.count(); ++index) {
      const Tile tile = range.at(index);
      for (const Polyline& cut : parts_within(strip.points, tile.area())) {
        if (FeatureText text = text_of(strip, cut); !text.line.empty() && tiles_.contains(tile)) {
          lines_[tiles_.index_of(tile)].emplace_back(Section::strips, strip.id,
                                                     std::move(text.line));
        }
      }
    }
  }

  Result<> write(const Path& world, Tile tile) {
    std::vector<Line> lines = std::move(lines_[tiles_.index_of(tile)]);
    if (lines.empty()) {
      return {};
    }
    std::ranges::sort(lines);
    std::string text =
        fmt::format("{}\n<map version=\"{}\">\n", declaration, versions_[tiles_.index_of(tile)]);
    for (const Line& line : lines) {
      text.append("  ").append(std::get<std::string>(line)).append("\n");
    }
    return write_file(features_file(world, tile), text + "</map>\n");
  }

 private:
  using Line = std::tuple<Section, StableId, std::string>;

  TileRange tiles_;
  std::vector<std::vector<Line>> lines_;
  std::vector<int> versions_;
  std::mutex mutex_;
};

Result<> write_features(const Map& map, const Path& world, Jobs& jobs) {
  const TileRange& tiles = map.info.tiles;
  TileLines lines(tiles);
  const auto add_all = [&](Section section, const auto& features) {
    return jobs.try_each(features.size(), [&](std::size_t index) {
      return lines.add(section, features[index].id, text_of(features[index]));
    });
  };
  SPRAWL_TRY(add_all(Section::roads, map.features.roads));
  SPRAWL_TRY(add_all(Section::buildings, map.features.buildings));
  SPRAWL_TRY(add_all(Section::props, map.features.props));
  SPRAWL_TRY(jobs.try_each(map.features.areas.size(), [&](std::size_t index) {
    const Area& area = map.features.areas[index];
    return lines.add_cuts(area, area.shape, tiles);
  }));
  for (const Strip& strip : map.features.strips) {
    lines.add_cuts(strip);
  }
  return jobs.try_each(tiles.count(), [&](std::size_t index) {
    return lines.write(world, tiles.at(static_cast<int>(index)));
  });
}

/// Has no heights if the tile is flat land, which needs no file.
HeightGrid sample_heights(const Map& map, Tile tile) {
  HeightGrid grid{tile.corner(), static_cast<double>(map.height_spacing),
                  tile_size / map.height_spacing + 1};
  grid.heights.reserve(static_cast<std::size_t>(grid.side) * grid.side);
  for (int row = 0; row < grid.side; ++row) {
    for (int column = 0; column < grid.side; ++column) {
      grid.heights.push_back(map.elevation(grid.position({column, row})));
    }
  }
  const auto is_flat = [](float height) { return height == flat_land_height; };
  return std::ranges::all_of(grid.heights, is_flat) ? HeightGrid{} : grid;
}

/// The finest scale that holds every height. Its step is a power of two, which prints exactly.
HeightScale scale_for(std::span<const HeightGrid> grids) {
  HeightScale scale{.flat = flat_land_height};
  double lowest = scale.flat;
  double highest = scale.flat;
  for (const HeightGrid& grid : grids) {
    for (const double height : grid.heights) {
      lowest = std::min(lowest, height);
      highest = std::max(highest, height);
    }
  }
  scale.lowest = std::floor(lowest - room_to_dig);
  while (scale.lowest + largest_sample * scale.step < highest + room_to_dig) {
    scale.step *= 2.0;
  }
  return scale;
}

Result<HeightScale> write_heights(const Map& map, const Path& world, Jobs& jobs) {
  std::vector<HeightGrid> grids(map.info.tiles.count());
  Progress progress("Writing heights", 2 * grids.size());
  jobs.for_each(grids.size(), [&](std::size_t index) {
    grids[index] = sample_heights(map, map.info.tiles.at(static_cast<int>(index)));
    progress.advance();
  });
  const HeightScale scale = scale_for(grids);
  SPRAWL_TRY(jobs.try_each(grids.size(), [&](std::size_t index) -> Result<> {
    progress.advance();
    GreyImage image{grids[index].side, grids[index].side};
    for (const float height : grids[index].heights) {
      image.samples.push_back(
          static_cast<std::uint16_t>(std::lround((height - scale.lowest) / scale.step)));
    }
    const Tile tile = map.info.tiles.at(static_cast<int>(index));
    return image.samples.empty() ? Result<>{} : write_png(heights_file(world, tile), image);
  }));
  return scale;
}

std::string world_text(const WorldInfo& info, const HeightScale& scale) {
  std::string text = fmt::format("{}\n<world version=\"{}\" name=\"{}\" driving-side=\"{}\">\n",
                                 declaration, source_version, escaped(info.name),
                                 driving_side_names[std::to_underlying(info.driving_side)]);
  text += fmt::format("  <tiles west=\"{}\" north=\"{}\" east=\"{}\" south=\"{}\"/>\n",
                      info.tiles.first.x, info.tiles.first.z, info.tiles.last.x, info.tiles.last.z);
  if (info.on_earth) {
    text += fmt::format("  <origin longitude=\"{}\" latitude=\"{}\"/>\n", info.origin_lonlat.x,
                        info.origin_lonlat.y);
  }
  text += fmt::format("  <heights lowest=\"{}\" step=\"{}\" flat=\"{}\"/>\n", scale.lowest,
                      scale.step, scale.flat);
  for (const std::string& credit : info.credits) {
    text += fmt::format("  <credit text=\"{}\"/>\n", escaped(credit));
  }
  for (const Tally& tally : info.skipped) {
    text +=
        fmt::format("  <skipped reason=\"{}\" count=\"{}\"/>\n", escaped(tally.name), tally.count);
  }
  return text + "</world>\n";
}

}  // namespace

Result<> write_source(const Map& map, const Path& world, Jobs& jobs) {
  SPRAWL_TRY(write_features(map, world, jobs));
  const Result<HeightScale> scale = write_heights(map, world, jobs);
  SPRAWL_TRY(scale);
  SPRAWL_TRY(write_file(world / ".gitignore", "/.cache/\n"));
  return write_file(world / "world.xml", world_text(map.info, *scale));
}

}  // namespace sprawl
