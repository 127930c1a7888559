#include "cook/site.hpp"

#include <algorithm>

#include "cook/map_edits.hpp"
#include "cook/plots.hpp"
#include "cook/portals.hpp"
#include "cook/rings.hpp"
#include "cook/woods.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct SiteSettings {
  double yard_width = 9.0;    ///< Around a building on open land.
  double paving_width = 9.0;  ///< Around a building in a dense district.
  double apron_width = 3.0;   ///< Of paving around any other large building.
  float wooded_slope_share = 0.5F;
  float steepest_wood = 0.9F;  ///< Rise over run.
  float tree_line = 1900.0F;
  double inset = 1.6;         ///< Of a cover that lies under a face.
  float strand_width = 2.5F;  ///< Of bare ground above the waterline.
};
constexpr SiteSettings settings;

std::vector<Road> roads_of(const Neighbourhood& source) {
  std::vector<Road> roads;
  for (const Road* road : source.all(&Features::roads)) {
    roads.push_back(*road);
  }
  return roads;
}

HeightGrid bare_land(const Neighbourhood& source) {
  HeightGrid land{Lattice(source.tile()).area().min, terrain_spacing, raster_side,
                  std::vector<float>(std::size_t{raster_side} * raster_side)};
  for_each_sample([&](IVec2 sample) { land.at(sample) = source.elevation(land.position(sample)); });
  return land;
}

Cover cover_of(LandUse use) {
  switch (use) {
    case LandUse::farmland:
      return Cover::field;
    case LandUse::residential:
      return Cover::yard;
    case LandUse::commercial:
    case LandUse::industrial:
    case LandUse::square:
      return Cover::paved;
    case LandUse::dirt:
      return Cover::dirt;
    case LandUse::grass:
    case LandUse::park:
    case LandUse::pitch:
      return Cover::lawn;
    case LandUse::scrub:
      return Cover::meadow;
    case LandUse::wood:
      return Cover::forest;
    case LandUse::rock:
      return Cover::rock;
    case LandUse::beach:
      return Cover::sand;
    case LandUse::car_park:
      return Cover::asphalt;
    case LandUse::water:
      return Cover::bed;
    case LandUse::hole:
      return Cover::hole;
  }
  std::unreachable();
}

void paint_land_use(Site& site) {
  std::vector<const Area*> areas = site.source.all(&Features::areas);
  std::ranges::stable_sort(areas, {}, &Area::use);
  for (const Area* area : areas) {
    if (!bounds_of(area->shape.outer).overlaps(site.cover.area())) {
      continue;
    }
    site.land_use.fill(area->shape, area->use);
    // A car park has a face of its own, under which the ragged edge of its cover must stay.
    const bool inset = area->use == LandUse::car_park;
    for (const Polygon& shape :
         inset ? offset(area->shape, -settings.inset) : Polygons{area->shape}) {
      site.cover.fill(shape, cover_of(area->use));
    }
  }
  site.land_use.extend_beyond(site.source.extent());
  site.cover.extend_beyond(site.source.extent());
}

/// Paints where the map says nothing, or only that people live there. Paving wins over yards.
void paint_around(const Building& building, double width, Cover cover, Site& site) {
  const auto paint = [&](IVec2 sample) {
    if (site.land_use.at(sample).value_or(LandUse::residential) == LandUse::residential &&
        site.cover.at(sample) != Cover::paved) {
      site.cover.at(sample) = cover;
    }
  };
  for (const BuildingPart& part : building.parts) {
    site.cover.for_each_in({.outer = part.shape.outer}, paint);
    for_each_edge(part.shape, [&](const Edge& edge) {
      if (const double length = edge.length(); length > width / 4.0) {
        site.cover.for_each_in(
            rectangle_at(edge.at(0.5), edge.direction(), {length / 2.0 + width, width}), paint);
      }
    });
  }
}

void paint_surroundings(Site& site) {
  for (const Building* building : site.footprints.buildings()) {
    if (site.footprints.in_dense_district(*building)) {
      paint_around(*building, settings.paving_width, Cover::paved, site);
      continue;
    }
    paint_around(*building, settings.yard_width, Cover::yard, site);
    if (building->use != BuildingUse::house && building->use != BuildingUse::shed) {
      paint_around(*building, settings.apron_width, Cover::paved, site);
    }
  }
}

/// Real maps are silent about much of the country. Its slopes get woods, the steeper the more.
void paint_wild_woods(Site& site) {
  constexpr int reach = 4;  // Samples over which the slope is measured.
  const auto land = [&](IVec2 sample) {
    return site.ground.at(glm::clamp(sample, 0, raster_side - 1));
  };
  for_each_sample([&](IVec2 sample) {
    if (site.cover.at(sample) != Cover::meadow || site.land_use.at(sample)) {
      return;
    }
    const Vec2 rise(land(sample + IVec2(reach, 0)) - land(sample - IVec2(reach, 0)),
                    land(sample + IVec2(0, reach)) - land(sample - IVec2(0, reach)));
    const float slope = glm::length(rise) / (2 * reach * terrain_spacing);
    const float share = settings.wooded_slope_share * glm::smoothstep(0.08F, 0.3F, slope);
    const DVec2 point = site.cover.position(sample);
    if (share > 0.0F && slope < settings.steepest_wood && land(sample) < settings.tree_line &&
        0.7F * grove_noise(point / 2.0, 4) + 0.3F * grove_noise(point * 2.0, 5) < share) {
      site.cover.at(sample) = Cover::forest;
    }
  });
}

void paint_shores(Site& site) {
  for_each_sample([&](IVec2 sample) {
    const float from_shore = site.water.shore().at(sample);
    Cover& cover = site.cover.at(sample);
    if (from_shore > settings.strand_width || cover == Cover::hole) {
      return;
    }
    if (from_shore < -1.0F) {
      cover = Cover::bed;
    } else if (cover == Cover::paved || cover == Cover::asphalt || cover == Cover::rock) {
      cover = Cover::rock;
    } else if (site.water.level_at(sample) == 0.0F) {
      cover = Cover::sand;
    } else if (from_shore < 0.5F) {
      cover = Cover::dirt;
    }
  });
}

void mark_roads(Site& site) {
  for (const RoadPatch& patch : site.roads.patches(site.cover.area())) {
    if (patch.carriageway && !patch.on_bridge) {
      site.under_road.fill(patch.shape, 1);
    }
  }
}

}  // namespace

Site::Site(const Neighbourhood& neighbourhood)
    : source(neighbourhood),
      roads(roads_of(source), source.driving_side(), source.tile()),
      footprints(source),
      water(source),
      ground(bare_land(source)),
      land_use(source.tile(), std::nullopt),
      cover(source.tile(), Cover::meadow),
      under_road(source.tile(), 0) {
  paint_land_use(*this);
  paint_surroundings(*this);
  if (source.on_earth()) {
    paint_wild_woods(*this);
  }
  source.edits().paint(cover);
  level_plots(*this);
  water.dig(ground);
  roads.shape_ground(ground);
  paint_shores(*this);
  mark_roads(*this);
  open_portals(*this);
}

}  // namespace sprawl
