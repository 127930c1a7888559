// The two grids over a world: sectors, which stream, and tiles of 8 x 8 sectors, which are files.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

#include "core/math.hpp"

namespace sprawl {

inline constexpr int sector_size = 128;  ///< Metres.
inline constexpr int sectors_per_tile_side = 8;
inline constexpr int sectors_per_tile = sectors_per_tile_side * sectors_per_tile_side;
inline constexpr int tile_size = sector_size * sectors_per_tile_side;  ///< Metres.

/// A square of `side` metres. Square (0, 0) has the world's origin as its north-west corner.
template <int side>
struct GridSquare {
  std::int32_t x = 0;
  std::int32_t z = 0;

  [[nodiscard]] static GridSquare containing(const DVec2& point) {
    return {static_cast<std::int32_t>(std::floor(point.x / side)),
            static_cast<std::int32_t>(std::floor(point.y / side))};
  }
  /// The north-west one, which cooked positions are relative to.
  [[nodiscard]] DVec2 corner() const { return DVec2(x, z) * double{side}; }
  [[nodiscard]] Rect area() const { return {corner(), corner() + double{side}}; }
  auto operator<=>(const GridSquare&) const = default;
};

using Sector = GridSquare<sector_size>;
using Tile = GridSquare<tile_size>;

[[nodiscard]] constexpr Tile tile_of(Sector sector) {
  static_assert(sectors_per_tile_side == 1 << 3);
  return {sector.x >> 3, sector.z >> 3};
}

/// Sectors in a tile are numbered in rows from its north-west corner.
[[nodiscard]] constexpr int index_in_tile(Sector sector) {
  const Tile tile = tile_of(sector);
  return (sector.z - tile.z * sectors_per_tile_side) * sectors_per_tile_side +
         (sector.x - tile.x * sectors_per_tile_side);
}

[[nodiscard]] constexpr Sector sector_in_tile(Tile tile, int index) {
  return {tile.x * sectors_per_tile_side + index % sectors_per_tile_side,
          tile.z * sectors_per_tile_side + index / sectors_per_tile_side};
}

/// The squares from `first` to `last`, both included.
template <class Square>
struct GridRange {
  Square first;
  Square last;

  [[nodiscard]] static GridRange touching(const Rect& area) {
    return {Square::containing(area.min), Square::containing(area.max)};
  }
  [[nodiscard]] int columns() const { return last.x - first.x + 1; }
  [[nodiscard]] int rows() const { return last.z - first.z + 1; }
  [[nodiscard]] int count() const { return columns() * rows(); }
  [[nodiscard]] Rect area() const { return {first.corner(), last.area().max}; }
  [[nodiscard]] bool contains(Square square) const {
    return square.x >= first.x && square.x <= last.x && square.z >= first.z && square.z <= last.z;
  }
  /// In rows from the north-west.
  [[nodiscard]] Square at(int index) const {
    return {first.x + index % columns(), first.z + index / columns()};
  }
  [[nodiscard]] int index_of(Square square) const {
    return (square.z - first.z) * columns() + square.x - first.x;
  }
};

using SectorRange = GridRange<Sector>;
using TileRange = GridRange<Tile>;

}  // namespace sprawl
