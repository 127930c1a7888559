// What is known of a world as a whole.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "world/grid.hpp"
#include "world/lanes.hpp"

namespace sprawl {

struct Tally {
  std::string name;
  std::uint64_t count = 0;

  void members(this auto& self, auto& visit) { visit(self.name, self.count); }
};

struct WorldInfo {
  std::string name;
  TileRange tiles;  ///< All of these have ground.
  DrivingSide driving_side = DrivingSide::right;
  bool on_earth = false;  ///< Whether `origin_lonlat` means anything.
  DVec2 origin_lonlat{};  ///< Degrees.
  std::vector<std::string> credits;
  std::vector<Tally> skipped;  ///< Features of the imported map that were left out, by reason.

  void members(this auto& self, auto& visit) {
    visit(self.name, self.tiles, self.driving_side, self.on_earth, self.origin_lonlat, self.credits,
          self.skipped);
  }
};

/// What cooking found in a tile.
struct TileSummary {
  std::uint32_t buildings = 0;  ///< Footprints, not their parts.
  std::uint32_t placements = 0;
  std::uint32_t junctions = 0;
  std::uint32_t bridges = 0;
  std::uint32_t closed_tunnels = 0;
  float lane_metres = 0.0F;       ///< For vehicles.
  float main_lane_metres = 0.0F;  ///< Of those, on roads of class tertiary or above.
  float lowest = 0.0F;            ///< Metres; of the ground.
  float highest = 0.0F;           ///< Metres; of anything.
};

}  // namespace sprawl
