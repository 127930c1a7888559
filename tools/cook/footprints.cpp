#include "cook/footprints.hpp"

#include <algorithm>

#include "cook/raster.hpp"
#include "cook/rings.hpp"

namespace sprawl {
namespace {

struct DistrictSettings {
  double radius = 64.0;             ///< Metres over which density is measured.
  double dense_share = 0.3;         ///< Of the ground, built on.
  double dense_house_share = 0.42;  ///< Likewise, for houses, which keep their gardens longer.
};
constexpr DistrictSettings settings;

}  // namespace

void Footprints::for_each_cell(this auto& self, const Rect& area, const auto& visit) {
  const auto touched = GridRange<Square>::touching(area);
  const GridRange<Square>& range = self.range_;
  for (int z = std::max(touched.first.z, range.first.z);
       z <= std::min(touched.last.z, range.last.z); ++z) {
    for (int x = std::max(touched.first.x, range.first.x);
         x <= std::min(touched.last.x, range.last.x); ++x) {
      visit(self.cells_[range.index_of({x, z})], Square{x, z});
    }
  }
}

// The range takes in the district of the largest building that reaches the tile, so that
// neighbouring tiles agree on it.
Footprints::Footprints(const Neighbourhood& source)
    : range_(GridRange<Square>::touching(
          source.tile().area().grown(largest_feature / 2.0 + 2.0 * settings.radius))),
      cells_(range_.count()) {
  const Rect nearby = Lattice(source.tile()).area();
  for (const Building* building : source.all(&Features::buildings)) {
    if (bounds_of(*building).overlaps(nearby)) {
      buildings_.push_back(building);
    }
    const DVec2 centre = bounds_of(*building).centre();
    for_each_cell({centre, centre},
                  [&](Cell& cell, Square) { cell.centred += floor_areas_of(*building); });
    for (const BuildingPart& part : building->parts) {
      const Rect bounds = bounds_of(part.shape.outer);
      const double fill = area(part.shape) / std::max(bounds.size().x * bounds.size().y, 1e-6);
      for_each_cell(bounds, [&](Cell& cell, Square square) {
        const DVec2 overlap = square.area().nearest(bounds.max) - square.area().nearest(bounds.min);
        cell.built += part.bottom > 0.0F ? 0.0 : fill * overlap.x * overlap.y;
        if (bounds.overlaps(nearby)) {
          cell.entries.push_back({building->id, &part.shape, bounds});
        }
      });
    }
  }
}

bool Footprints::covers(const DVec2& point, double margin, StableId except) const {
  const Rect reach = Rect{point, point}.grown(margin);
  bool covered = false;
  for_each_cell(reach, [&](const Cell& cell, Square) {
    covered = covered || std::ranges::any_of(cell.entries, [&](const Entry& entry) {
                return entry.building != except && entry.bounds.overlaps(reach) &&
                       distance_to(*entry.shape, point) <= margin;
              });
  });
  return covered;
}

bool Footprints::in_dense_district(const Building& building) const {
  const DVec2 centre = bounds_of(building).centre();
  double built = 0.0;
  double ground = 0.0;
  for_each_cell(Rect{centre, centre}.grown(settings.radius), [&](const Cell& cell, Square square) {
    built += cell.built;
    ground += square.area().size().x * square.area().size().y;
  });
  const bool homely = building.use == BuildingUse::house || building.use == BuildingUse::shed;
  return built > ground * (homely ? settings.dense_house_share : settings.dense_share);
}

DistrictKind Footprints::district_of(const Building& building) const {
  const DVec2 centre = bounds_of(building).centre();
  FloorAreas built;
  double land = 0.0;
  for_each_cell(Rect{centre, centre}.grown(settings.radius), [&](const Cell& cell, Square square) {
    built += cell.centred;
    land += square.area().size().x * square.area().size().y;
  });
  return district_kind(built, land);
}

}  // namespace sprawl
