// A world's source folder: `world.xml`, `map/X_Z.xml` and `heights/X_Z.png`.
#pragma once

#include "core/files.hpp"
#include "core/jobs.hpp"
#include "map/height_grid.hpp"
#include "map/map.hpp"

namespace sprawl {

/// Writes a map whose roads have their heights. A road, building or prop goes to the tile that
/// holds the centre of its bounds, and an area or strip is cut between tiles.
[[nodiscard]] Result<> write_source(const Map& map, const Path& world, Jobs& jobs);

[[nodiscard]] Result<WorldInfo> read_world_info(const Path& world);

/// Sorted by id. A tile with no file has no features.
[[nodiscard]] Result<Features> read_features(const Path& world, Tile tile);

/// The elevation over a tile, whose edge samples its neighbours share. A tile with no file is flat.
[[nodiscard]] Result<HeightGrid> read_heights(const Path& world, Tile tile);

[[nodiscard]] Path features_file(const Path& world, Tile tile);
[[nodiscard]] Path heights_file(const Path& world, Tile tile);

}  // namespace sprawl
