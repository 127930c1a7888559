// Makes a map of bare land from a heightmap: 16-bit PNG, raw r16, GeoTIFF or SRTM.
#pragma once

#include <optional>

#include "core/files.hpp"
#include "map/map.hpp"

namespace sprawl {

struct HeightmapSettings {
  Path file;
  /// Metres from the first sample to the last, along the longer side. Given this, a file's place on
  /// Earth is ignored.
  std::optional<double> extent;
  std::optional<DVec2> heights;  ///< Metres for black and for white.
  std::optional<Rect> bounds;    ///< Degrees; the part to take of a file that has a place on Earth.
};

[[nodiscard]] Result<Map> import_terrain(const HeightmapSettings& settings);

}  // namespace sprawl
