// Reads SRTM and GeoTIFF elevation, in any coordinate system, into a world's own grid.
#pragma once

#include <span>

#include "core/files.hpp"
#include "map/height_grid.hpp"
#include "map/map.hpp"

namespace sprawl {

inline constexpr double lowest_land = -500.0;   ///< Metres; a lower sample is sea bed, or a void.
inline constexpr double highest_land = 9000.0;  ///< Metres.

/// Sets the map's elevation, resampled bicubically, and adds the files' credits. Where files
/// overlap, the later one wins. Refuses files of which none covers any of the world. Returns the
/// metres between the samples of the finest that does.
[[nodiscard]] Result<double> import_elevation(std::span<const Path> files, Map& map);

/// For a `.hgt` file that GDAL would not open, says whether its name or its size is wrong.
[[nodiscard]] Result<> check_srtm_file(const Path& file);

/// Replaces each NaN with a smooth blend of the heights around it. Some height must be known.
void fill_voids(HeightGrid& grid);

}  // namespace sprawl
