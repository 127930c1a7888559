// Values on the samples of the ground in and around a tile, and the filling of polygons with them.
#pragma once

#include <vector>

#include "map/polygon.hpp"
#include "world/terrain.hpp"

namespace sprawl {

/// Samples beyond each edge of the tile: `sector_overhang`, and room for a bank beyond that.
inline constexpr int raster_margin = 40;
inline constexpr int raster_side = sectors_per_tile_side * patch_cells + 2 * raster_margin + 1;

/// The samples of a row from `first` up to, but not including, `end`.
struct RowRun {
  int row = 0;
  int first = 0;
  int end = 0;
};

/// Where the samples lie: in rows from the north-west, `terrain_spacing` apart.
class Lattice {
 public:
  explicit Lattice(Tile tile) : corner_(tile.corner() - double{raster_margin * terrain_spacing}) {}

  [[nodiscard]] Rect area() const { return {corner_, position(IVec2(raster_side - 1))}; }
  [[nodiscard]] DVec2 position(IVec2 sample) const {
    return corner_ + DVec2(sample) * double{terrain_spacing};
  }
  [[nodiscard]] IVec2 nearest(const DVec2& point) const {
    return {glm::clamp(
        glm::floor(point / double{terrain_spacing} + 0.5) - corner_ / double{terrain_spacing}, 0.0,
        raster_side - 1.0)};
  }
  /// Of two polygons that share an edge, exactly one gets each sample on it, in every tile alike.
  [[nodiscard]] std::vector<RowRun> runs_in(const Polygon& polygon) const;

 private:
  DVec2 corner_;
};

template <class Value>
class Raster : public Lattice {
 public:
  Raster(Tile tile, Value value) : Lattice(tile), values_(raster_side * raster_side, value) {}

  [[nodiscard]] Value& at(IVec2 sample) { return values_[sample.y * raster_side + sample.x]; }
  [[nodiscard]] Value at(IVec2 sample) const { return values_[sample.y * raster_side + sample.x]; }
  [[nodiscard]] Value near(const DVec2& point) const { return at(nearest(point)); }

  /// Calls `visit` with each sample in the polygon.
  void for_each_in(const Polygon& polygon, const auto& visit) const {
    for (const RowRun& run : runs_in(polygon)) {
      for (int column = run.first; column < run.end; ++column) {
        visit(IVec2(column, run.row));
      }
    }
  }
  void fill(const Polygon& polygon, Value value) {
    for_each_in(polygon, [&](IVec2 sample) { at(sample) = value; });
  }

  /// Repeats the outermost samples inside `extent` outwards, so that the world's edge is no shore.
  void extend_beyond(const Rect& extent) {
    if (extent.contains(area().min) && extent.contains(area().max)) {
      return;
    }
    const IVec2 first = nearest(extent.min);
    const IVec2 last = nearest(extent.max - double{terrain_spacing});
    for (int row = 0; row < raster_side; ++row) {
      for (int column = 0; column < raster_side; ++column) {
        at({column, row}) = at(glm::clamp(IVec2(column, row), first, last));
      }
    }
  }

 private:
  std::vector<Value> values_;
};

void for_each_sample(const auto& visit) {
  for (int row = 0; row < raster_side; ++row) {
    for (int column = 0; column < raster_side; ++column) {
      visit(IVec2(column, row));
    }
  }
}

}  // namespace sprawl
