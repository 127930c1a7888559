// The footprints of the buildings in and around a tile, found by place.
#pragma once

#include "cook/zoning.hpp"

namespace sprawl {

class Footprints {
 public:
  explicit Footprints(const Neighbourhood& source);

  /// Those that reach the tile or its margin.
  [[nodiscard]] std::span<const Building* const> buildings() const { return buildings_; }
  /// Whether a building other than `except` stands within `margin` metres of `point`.
  [[nodiscard]] bool covers(const DVec2& point, double margin, StableId except = 0) const;
  /// Whether it stands among so many others that the ground between them is paved.
  [[nodiscard]] bool in_dense_district(const Building& building) const;
  /// Judged from what stands round the building itself, so it does not change at a sector's edge.
  [[nodiscard]] DistrictKind district_of(const Building& building) const;

 private:
  struct Entry {
    StableId building = 0;
    const Polygon* shape = nullptr;
    Rect bounds;
  };
  struct Cell {
    std::vector<Entry> entries;
    double built = 0.0;  ///< Square metres.
    FloorAreas centred;  ///< Of the buildings whose middles are here.
  };
  using Square = GridSquare<32>;

  void for_each_cell(this auto& self, const Rect& area, const auto& visit);

  GridRange<Square> range_;
  std::vector<Cell> cells_;
  std::vector<const Building*> buildings_;
};

}  // namespace sprawl
