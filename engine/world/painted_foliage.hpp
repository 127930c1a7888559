// Where a tile's foliage was painted by hand, and so does not follow the ground's cover.
#pragma once

#include <string_view>
#include <vector>

#include "world/terrain.hpp"

namespace sprawl {

struct PaintedFoliage {
  struct Sample {
    std::uint16_t place = 0;      ///< In its `TerrainPatch`.
    std::uint8_t sector = 0;      ///< Its `index_in_tile`.
    Cover cover = Cover::meadow;  ///< Whose plants grow there.
  };
  std::vector<Sample> samples;

  void members(this auto& self, auto& visit) { visit(self.samples); }
};

inline constexpr std::string_view painted_foliage_piece = "painted foliage";

}  // namespace sprawl
