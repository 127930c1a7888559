#include "cook/cook_tile.hpp"

#include "cook/cook_sectors.hpp"
#include "cook/map_edits.hpp"
#include "cook/markings.hpp"
#include "cook/planting.hpp"
#include "cook/portals.hpp"
#include "cook/quays.hpp"
#include "cook/streets.hpp"
#include "cook/strips.hpp"
#include "cook/terrain_levels.hpp"
#include "cook/woods.hpp"
#include "cook/zoning.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

void add_lanes(const RoadWorks& roads, const LaneTile& lanes, PackWriter& pack,
               TileSummary& summary) {
  for (const Lane& lane : lanes.lanes) {
    if (lane.for_vehicles()) {
      summary.lane_metres += lane.length;
      summary.main_lane_metres += lane.road_class <= RoadClass::tertiary ? lane.length : 0.0F;
    }
  }
  roads.count(summary);
  pack.add(lanes_piece, lanes);
}

}  // namespace

Result<CookedTile> cook_tile(const Neighbourhood& source, const Overlays& overlays,
                             std::uint64_t map_key, const Pack* earlier, PackWriter& pack) {
  const Site site(source);
  CookedTile cooked;
  TileSummary& summary = cooked.summary;
  add_terrain(site, pack, summary);
  const LaneTile lanes = site.roads.lanes();
  add_lanes(site.roads, lanes, pack, summary);
  DistrictTile districts = zone_tile(source);
  source.edits().zone(source.tile(), districts);
  pack.add(districts_piece, districts);
  source.edits().add_foliage(source.tile(), pack);

  TileGeometry geometry(source.tile());
  site.roads.add_geometry(site.ground, geometry);
  pack.add(tunnels_piece, cook_tunnels(site, geometry));
  site.water.add_surfaces(geometry);
  add_quays(site, geometry);
  Drape drape(site, geometry);
  const std::vector<MarkedCarPark> car_parks = add_markings(site, drape);
  add_strips(site, drape);
  add_placements(site, overlays.props(source.tile()), geometry);
  pack.add(streets_piece, cook_streets(site, lanes, car_parks, geometry));
  add_tree_lists(site, geometry, pack);
  SPRAWL_TRY(cook_sectors(site, overlays, geometry, map_key, earlier, pack, cooked));
  pack.add(summary_piece, summary);
  return cooked;
}

}  // namespace sprawl
