// What kind of place each sector of a tile is, as the cooker has judged it from the map.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "world/grid.hpp"

namespace sprawl {

enum class DistrictKind : std::uint8_t { country, suburb, town, downtown, industry };
inline constexpr std::size_t district_kind_count = 5;

struct SectorDistrict {
  DistrictKind kind = DistrictKind::country;
  std::uint8_t wealth = 128;  ///< Of 255.
};

struct DistrictTile {
  std::array<SectorDistrict, sectors_per_tile> sectors;  ///< In `index_in_tile` order.
};

inline constexpr std::string_view districts_piece = "districts";

}  // namespace sprawl
