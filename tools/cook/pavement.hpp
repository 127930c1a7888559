// A pavement measured along and across, and the things that may stand in the way on it.
#pragma once

#include "cook/rings.hpp"
#include "cook/site.hpp"
#include "map/cell_index.hpp"
#include "world/street_tile.hpp"

namespace sprawl {

/// Metres along a pavement.
struct Interval {
  double from = 0.0;
  double to = 0.0;
};

/// It runs with the carriageway on its left. `across` is metres from the kerb.
class Pavement {
 public:
  Pavement(const LaneTile& lanes, const Lane& lane, Tile tile);

  [[nodiscard]] const Lane& lane() const { return *lane_; }
  [[nodiscard]] double length() const { return along_.back(); }
  [[nodiscard]] double width() const { return lane_->width; }
  /// How far along it each of its points lies.
  [[nodiscard]] std::span<const double> bends() const { return along_; }
  /// On its surface, or on where that would be if it were wider.
  [[nodiscard]] DVec3 at(double along, double across) const;
  [[nodiscard]] DVec2 plan_at(double along, double across) const {
    return from_above(at(along, across));
  }
  /// How far along and across a point lies.
  [[nodiscard]] DVec2 locate(const DVec2& point) const;
  [[nodiscard]] Rect bounds() const;

  std::vector<Interval> bays;  ///< Rows of parking bays.

 private:
  const Lane* lane_;
  std::vector<DVec3> middle_;
  std::vector<DVec2> outward_;
  std::vector<double> along_;
};

/// The tile's lamps, trees and other props, and its hedges, walls, tracks and drives.
class Clutter {
 public:
  Clutter(const Site& site, TileGeometry& geometry);

  /// How far along and across the pavement they stand, for those up to `reach` metres from its
  /// kerb, in order.
  [[nodiscard]] std::vector<DVec2> posts_on(const Pavement& pavement, double reach) const;
  [[nodiscard]] bool has_post(const DVec2& point, double margin) const;
  [[nodiscard]] bool has_strip(const DVec2& point, double margin) const;

 private:
  struct StripPiece {
    Edge edge;
    double half_width = 0.0;
  };

  std::vector<DVec3> posts_;
  CellIndex post_index_{16.0};
  std::vector<StripPiece> strips_;
  CellIndex strip_index_{16.0};
};

/// Metres from the kerb.
inline constexpr double bay_edge = 2.05;
inline constexpr double width_with_bays = 3.2;

/// Paints bays on the pavement between its posts, widens it behind them where it is narrow, and
/// notes them in `Pavement::bays`. `backwards` says that traffic beside it runs against it.
[[nodiscard]] std::vector<ParkingPlace> add_kerb_bays(const Site& site, const Clutter& clutter,
                                                      Pavement& pavement, bool backwards,
                                                      TileGeometry& geometry);

/// Fills in the tile's walkways, their points and their links.
void add_walkways(const Site& site, const Clutter& clutter, const LaneTile& lanes,
                  std::span<const Pavement> pavements, StreetTile& tile);

}  // namespace sprawl
