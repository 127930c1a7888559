// Where things that can be knocked over might stand: fences round pitches and works, and crates in
// their yards.
#pragma once

#include <string_view>
#include <vector>

#include "map/map.hpp"

namespace sprawl {

struct Furnishing {
  StableId id = 0;
  std::string_view prefab;
  DVec2 position{};
  float yaw = 0.0F;   ///< Radians.
  double room = 0.0;  ///< Metres that it needs from roads and walls.
};

/// For an area of the tile. The caller leaves out those that have no room.
[[nodiscard]] std::vector<Furnishing> furnish(const Area& area, Tile tile);

}  // namespace sprawl
