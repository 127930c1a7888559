// What stands around a place, from which missing heights, uses and pavements are guessed.
#pragma once

#include <optional>

#include "import/conversion.hpp"
#include "map/cell_index.hpp"

namespace sprawl::osm {

class Surroundings {
 public:
  /// The conversion must have its areas, and must outlive this.
  explicit Surroundings(const Conversion& conversion);

  /// The share of the ground within about 100 m that buildings cover.
  [[nodiscard]] double built_share(const DVec2& point) const;
  /// Whether buildings or streets lie close together. Many maps have only the streets.
  [[nodiscard]] bool is_in_town(const DVec2& point) const;
  /// The mean of the larger buildings within about 200 m, if enough of them state theirs.
  [[nodiscard]] std::optional<double> usual_storeys(const DVec2& point) const;
  /// Residential, commercial, industrial or farmland, if it is one of those.
  [[nodiscard]] std::optional<LandUse> zone(const DVec2& point) const;
  [[nodiscard]] bool holds_shop(const Polygon& footprint) const;

 private:
  using Cell = GridSquare<64>;
  struct Totals {
    double built_area = 0.0;  ///< Square metres.
    double street_metres = 0.0;
    double storeys = 0.0;
    int with_storeys = 0;
  };

  [[nodiscard]] Totals totals_around(const DVec2& point, int cells) const;

  const Conversion* conversion_;
  std::map<Cell, Totals> cells_;
  CellIndex zones_{256.0};
  CellIndex shops_{64.0};
};

}  // namespace sprawl::osm
