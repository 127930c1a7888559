#include "cook/buildings.hpp"

#include <algorithm>
#include <ranges>

#include "cook/passages.hpp"
#include "cook/roofs.hpp"
#include "cook/wall_fittings.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct BuildingSettings {
  double tolerance = 0.12;      ///< A corner that stands out less is dropped.
  double threshold = 0.15;      ///< Of the ground floor, above the ground.
  double deepest_burial = 0.6;  ///< Of the ground floor, on the uphill side.
  double street_reach = 2.5;    ///< A street this near lifts the ground floor to its level,
  double highest_rise = 7.0;    ///< by at most this.
  double freeboard = 0.8;       ///< Of the ground floor, above water.
  double footing = 1.5;         ///< Of walls, below the lowest ground.
  double deep_footing = 12.0;   ///< Likewise below the bare land, which roads may have cut.
  double sample_spacing = 3.0;  ///< Of the ground along a wall.
  float highest_podium = 25.0F;
  double lowest_bridging = 2.5;     ///< Of what may stand over a passage, up to the eaves.
  double smallest_outlined = 30.0;  ///< Square metres; of a low building in its sector's outline.
  /// Maps overlap buildings and their parts. This much between their faces stops them flickering.
  double stagger = 0.015;
};
constexpr BuildingSettings settings;

/// Heights above the sea.
struct Seat {
  double footing = 0.0;
  double floor = 0.0;
};

/// Of the streets that run along its walls, which may stand on fill above the ground.
double highest_street(const BuildingWorks& works) {
  double highest = std::numeric_limits<double>::lowest();
  const Polygon& shape = works.building.parts.front().shape;
  for (const RoadPatch& patch :
       works.site.roads.patches(bounds_of(shape.outer).grown(settings.street_reach))) {
    if (!patch.on_bridge && patch.lowest > highest &&
        come_within(shape, patch.shape, settings.street_reach)) {
      highest = patch.lowest;
    }
  }
  return highest;
}

Seat seat_of(BuildingWorks& works) {
  const Site& site = works.site;
  double lowest = std::numeric_limits<double>::max();
  double highest = std::numeric_limits<double>::lowest();
  double water = highest;
  for (const BuildingPart& part : works.building.parts) {
    for_each_edge(part.shape, [&](const Edge& edge) {
      const int samples = 1 + static_cast<int>(edge.length() / settings.sample_spacing);
      for (int sample = 0; sample < samples; ++sample) {
        const DVec2 point = edge.at(1.0 * sample / samples);
        const double ground = works.ground_at(point);
        lowest = std::min(lowest, ground);
        highest = std::max(highest, ground);
        if (works.in_one_sector && site.water.shore().near(point) < 0.0F) {
          water = std::max<double>(water, *site.water.level_at(site.cover.nearest(point)));
        }
      }
    });
  }
  if (works.in_one_sector && works.building.use != BuildingUse::shed) {
    highest = std::clamp(highest_street(works), highest, highest + settings.highest_rise);
  }
  const double burial = std::min(settings.deepest_burial, (highest - lowest) / 2.0);
  const double floor = std::max(highest - burial + settings.threshold, water + settings.freeboard);
  const double footing = lowest - (works.in_one_sector ? settings.footing : settings.deep_footing);
  return {works.in_one_sector
              ? footing_over_tunnels(site.roads, bounds_of(works.building), footing, lowest)
              : footing,
          floor + settings.stagger * works.random.below(8)};
}

Span span_of(const BuildingPart& part, const Seat& seat) {
  return {part.bottom > 0.0F ? seat.floor + part.bottom : seat.footing, seat.floor + part.top};
}

/// A roof on walls, with a passage through the lowest storeys if one is given.
void add_prism(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
               const Seat& seat, const Archway* passage) {
  Span span = span_of(part, seat);
  span.top = add_roof(works, part, shape, span.top);
  const double floor = seat.floor + part.bottom;
  const double height = span.top - floor;
  const double count =
      std::clamp<double>(part.storeys, 1.0, std::max(1.0, std::floor(height / 2.2)));
  const Storeys storeys{floor, std::max(height / count, 0.1), part.bottom <= 0.0F};
  if (passage != nullptr) {
    const double next_floor =
        floor + std::ceil((passage->ceiling - floor) / storeys.height) * storeys.height;
    const double ceiling = next_floor < span.top - 0.5 ? next_floor : passage->ceiling;
    for (const Polygon& piece : beside(*passage, shape)) {
      add_facades(works, piece, {span.bottom, ceiling}, storeys);
    }
    span.bottom = ceiling;
  }
  add_facades(works, shape, span, storeys);
  if (passage == nullptr) {
    add_wall_fittings(works, part, shape, storeys, span.top);
  }
  if (passage != nullptr || !storeys.on_ground) {
    works.faces.add_underside(shape, span.bottom, {works.style.trim}, near_and_solid);
  }
}

/// Returns whether any of it stands.
bool add_part(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
              const Seat& seat) {
  Span span = span_of(part, seat);
  const std::optional<Archway> passage = passage_through(works.site.roads, shape, span);
  if (works.building.use == BuildingUse::canopy) {
    add_canopy(works, shape,
               {seat.footing, passage ? std::max(span.top, passage->ceiling + 0.5) : span.top});
    return true;
  }
  if (!passage) {
    add_prism(works, part, shape, seat, nullptr);
    return true;
  }
  const double roof =
      part.roof == Roof::flat ? 0.0 : std::min(6.0, 0.42 * (part.top - part.bottom));
  const Polygons pieces = beside(*passage, shape);
  if (!pieces.empty() && span.top - roof - passage->ceiling > settings.lowest_bridging &&
      runs_inside(*passage, shape)) {
    add_prism(works, part, shape, seat, &*passage);
    return true;
  }
  for (const Polygon& piece : pieces) {
    add_prism(works, part, piece, seat, nullptr);
  }
  return !pieces.empty();
}

/// Returns a silhouette for each part that stands.
std::vector<Silhouette> add_building(const Site& site, const Building& building,
                                     const Overlays& overlays, TileGeometry& geometry,
                                     DrawnPlacements& drawn) {
  const Rect bounds = bounds_of(building);
  const BuildingStyle style =
      style_of(building, site.source.tradition(), site.footprints.district_of(building));
  BuildingWorks works{site,
                      building,
                      style,
                      {geometry, building.id, bounds},
                      Random(hash_pair(building.id, 1)),
                      home_sector(bounds).has_value()};
  const Seat seat = seat_of(works);
  std::vector<Silhouette> silhouettes;
  if (const Replacement* replacement = overlays.replacement(building)) {
    silhouettes = add_prefab_building(works, *replacement, {seat.footing, seat.floor}, drawn);
    if (!silhouettes.empty()) {
      return silhouettes;
    }
  }
  for (std::size_t index = 0; index < building.parts.size(); ++index) {
    const BuildingPart& part = building.parts[index];
    const bool podium =
        part.bottom <= 0.0F && part.top < settings.highest_podium && building.parts.size() > 1;
    works.style = podium ? podium_style_of(style) : style;
    const double stagger = settings.stagger * static_cast<double>(index % 8);
    for (Polygon& valid : repaired(part.shape)) {
      const std::optional<Polygon> shape = tidied(std::move(valid), settings.tolerance);
      if (!shape) {
        continue;
      }
      works.seen_from_afar = area(*shape) > settings.smallest_outlined || part.top > 6.0F;
      if (add_part(works, part, outset(*shape, -stagger), {seat.footing, seat.floor + stagger})) {
        silhouettes.push_back({*shape, span_of(part, seat), part.top, works.style,
                               part.roof != Roof::flat, building.use == BuildingUse::canopy});
      }
    }
  }
  return silhouettes;
}

}  // namespace

SectorSet sectors_of(const Building& building, Tile tile) {
  const Rect bounds = bounds_of(building);
  const std::optional<Sector> home = home_sector(bounds);
  const auto touched =
      home ? SectorRange{*home, *home} : SectorRange::touching(bounds.grown(building_sight));
  SectorSet sectors;
  for (int index = 0; index < touched.count() && bounds.overlaps(tile.area().grown(1.0)); ++index) {
    if (const Sector sector = touched.at(index); tile_of(sector) == tile) {
      sectors.set(index_in_tile(sector));
    }
  }
  return sectors;
}

std::array<Standing, sectors_per_tile> add_buildings(const Site& site, const Overlays& overlays,
                                                     SectorSet wanted, TileGeometry& geometry,
                                                     DrawnPlacements& drawn) {
  std::array<Standing, sectors_per_tile> standing;
  for (const Building* building : site.footprints.buildings()) {
    if ((sectors_of(*building, geometry.tile()) & wanted).none()) {
      continue;
    }
    std::vector<Silhouette> parts = add_building(site, *building, overlays, geometry, drawn);
    if (const Sector middle = Sector::containing(bounds_of(*building).centre());
        tile_of(middle) == geometry.tile() && !parts.empty()) {
      Standing& there = standing[index_in_tile(middle)];
      ++there.count;
      there.silhouettes.append_range(parts | std::views::as_rvalue);
    }
  }
  return standing;
}

}  // namespace sprawl
