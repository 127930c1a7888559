#include "cook/cook_tile.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "cook/buildings.hpp"
#include "cook/lights.hpp"
#include "cook/map_edits.hpp"
#include "cook/markings.hpp"
#include "cook/planting.hpp"
#include "cook/portals.hpp"
#include "cook/quays.hpp"
#include "cook/skyline.hpp"
#include "cook/streets.hpp"
#include "cook/strips.hpp"
#include "cook/terrain_levels.hpp"
#include "cook/woods.hpp"
#include "cook/zoning.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

/// Joins equal vertices. Jolt needs that to tell the edges inside a surface from its rim.
template <class Element>
void weld(std::vector<Element>& vertices, std::vector<std::uint32_t>& indices) {
  if (indices.empty()) {
    return;
  }
  std::vector<std::uint32_t> remap(vertices.size());
  const std::size_t count =
      meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(), vertices.data(),
                                  vertices.size(), sizeof(Element));
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  meshopt_remapVertexBuffer(vertices.data(), vertices.data(), vertices.size(), sizeof(Element),
                            remap.data());
  vertices.resize(count);
}

Mesh finish(MeshBuilder& builder, TileSummary& summary) {
  Mesh mesh = std::move(builder).finish();
  weld(mesh.vertices, mesh.indices);
  summary.highest = std::max(summary.highest, mesh.bounds.max.y);
  return mesh;
}

/// The levels share their triangles: each is the next coarser, and a size of fittings more.
Mesh finish_raised(SectorGeometry& sector, TileSummary& summary) {
  constexpr std::array reaches{330.0F, 100.0F};  // Metres, by `Fitting`.
  Mesh mesh = finish(sector.raised, summary);
  for (std::size_t size = 0; size < reaches.size(); ++size) {
    const Mesh fittings = finish(sector.fittings[size], summary);
    if (fittings.indices.empty()) {
      continue;
    }
    for (const std::uint32_t index : fittings.indices) {
      mesh.indices.push_back(mesh.vertices.size() + index);
    }
    mesh.vertices.append_range(fittings.vertices);
    mesh.bounds.add(fittings.bounds);
    mesh.levels.insert(mesh.levels.begin(),
                       {0, static_cast<std::uint32_t>(mesh.indices.size()), reaches[size]});
  }
  return mesh;
}

void add_sectors(TileGeometry& geometry, DrawnPlacements& drawn, PackWriter& pack,
                 TileSummary& summary) {
  TileOutlines outlines;
  LightTile lights;
  for (SectorGeometry& sector : geometry.sectors()) {
    for (CollisionMesh& mesh : sector.solids.meshes) {
      weld(mesh.vertices, mesh.indices);
    }
    summary.placements += sector.solids.placements.size();
    pack.add(solids_piece(sector.sector), sector.solids);
    drawn[sector.sector].append_range(sector.solids.placements);
    const SectorLook look{finish_raised(sector, summary), finish(sector.flat, summary),
                          std::move(drawn[sector.sector])};
    pack.add(look_piece(sector.sector), look);
    lights.sectors.push_back(find_lights(look));
    outlines.sectors.push_back(finish(sector.outline, summary));
  }
  pack.add(outlines_piece, outlines);
  pack.add(lights_piece, lights);
}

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

TileSummary cook_tile(const Neighbourhood& source, const Overlays& overlays, PackWriter& pack) {
  const Site site(source);
  TileSummary summary;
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
  std::vector<Silhouette> silhouettes;
  DrawnPlacements drawn;
  summary.buildings = add_buildings(site, overlays, geometry, silhouettes, drawn);
  add_placements(site, overlays.props(source.tile()), geometry);
  pack.add(streets_piece, cook_streets(site, lanes, car_parks, geometry));
  add_tree_lists(site, geometry, pack);
  add_skyline(site, std::move(silhouettes), geometry.skyline());

  add_sectors(geometry, drawn, pack, summary);
  pack.add(skyline_piece, finish(geometry.skyline(), summary));
  pack.add(summary_piece, summary);
  return summary;
}

}  // namespace sprawl
