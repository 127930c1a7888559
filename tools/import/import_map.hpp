// Makes a map from an OpenStreetMap file and, if there are any, elevation files.
#pragma once

#include <optional>
#include <vector>

#include "core/files.hpp"
#include "core/jobs.hpp"
#include "map/map.hpp"

namespace sprawl {

struct ImportSettings {
  Path file;
  std::vector<Path> elevation;  ///< With none, the land is flat.
  /// Longitudes and latitudes. With none, the world covers the built-up area.
  std::optional<Rect> bounds;
  std::optional<DrivingSide> driving_side;  ///< With none, it is found from the map.
  std::optional<WorldInfo> replaced;        ///< A world of the same place keeps its origin.
};

[[nodiscard]] Result<Map> import_map(const ImportSettings& settings, Jobs& jobs);

}  // namespace sprawl
