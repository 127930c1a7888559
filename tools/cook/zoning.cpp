#include "cook/zoning.hpp"

#include <algorithm>

#include "cook/woods.hpp"

namespace sprawl {
namespace {

struct ZoningSettings {
  double reach = 64.0;  ///< Metres round a sector within which buildings count.
  // Floor area over land area.
  double suburb_from = 0.015;
  double town_from = 0.45;
  double downtown_from = 1.6;
  double industry_share = 0.45;  ///< Of the footprints.
  std::array<float, district_kind_count> wealth{0.45F, 0.6F, 0.45F, 0.75F, 0.2F};
  float wealth_spread = 0.7F;  ///< Between the poorest and the richest district of a kind.
};
constexpr ZoningSettings settings;

}  // namespace

FloorAreas floor_areas_of(const Building& building) {
  FloorAreas built;
  for (const BuildingPart& part : building.parts) {
    const double footprint = area(part.shape);
    built.footprints += footprint;
    built.floors += footprint * part.storeys;
  }
  const bool works = building.use == BuildingUse::industry || building.use == BuildingUse::tank;
  built.industry = works ? built.footprints : 0.0;
  return built;
}

DistrictKind district_kind(const FloorAreas& built, double land) {
  const double density = built.floors / land;
  if (density < settings.suburb_from) {
    return DistrictKind::country;
  }
  if (built.industry > settings.industry_share * built.footprints) {
    return DistrictKind::industry;
  }
  if (density < settings.town_from) {
    return DistrictKind::suburb;
  }
  return density < settings.downtown_from ? DistrictKind::town : DistrictKind::downtown;
}

DistrictTile zone_tile(const Neighbourhood& source) {
  std::array<FloorAreas, sectors_per_tile> sums;
  for (const Building* building : source.all(&Features::buildings)) {
    const DVec2 centre = bounds_of(*building).centre();
    const SectorRange near = SectorRange::touching(Rect{centre, centre}.grown(settings.reach));
    for (int index = 0; index < near.count(); ++index) {
      if (const Sector sector = near.at(index); tile_of(sector) == source.tile()) {
        sums[index_in_tile(sector)] += floor_areas_of(*building);
      }
    }
  }
  DistrictTile tile;
  for (int index = 0; index < sectors_per_tile; ++index) {
    const DistrictKind kind =
        district_kind(sums[index], std::pow(sector_size + 2.0 * settings.reach, 2.0));
    const DVec2 centre = sector_in_tile(source.tile(), index).area().centre();
    const float wealth = settings.wealth[std::to_underlying(kind)] +
                         settings.wealth_spread * (grove_noise(centre / 5.0, 7) - 0.5F);
    tile.sectors[index] = {kind,
                           static_cast<std::uint8_t>(255.0F * std::clamp(wealth, 0.0F, 1.0F))};
  }
  return tile;
}

}  // namespace sprawl
