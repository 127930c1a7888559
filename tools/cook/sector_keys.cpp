#include "cook/sector_keys.hpp"

#include "cook/buildings.hpp"
#include "cook/map_edits.hpp"
#include "core/bytes.hpp"

namespace sprawl {
namespace {

std::uint64_t hash_geometry(const SectorGeometry& sector, std::uint64_t key) {
  for (const MeshBuilder* builder : {&sector.raised, &sector.fittings.front(),
                                     &sector.fittings.back(), &sector.flat, &sector.outline}) {
    key = hash_bytes(to_bytes(MeshBuilder(*builder).finish()), key);
  }
  return hash_bytes(to_bytes(sector.solids), key);
}

std::uint64_t hash_ground(const Site& site, const Rect& area, std::uint64_t key) {
  const IVec2 first = site.cover.nearest(area.min);
  const IVec2 last = site.cover.nearest(area.max);
  std::vector<float> row;
  for (IVec2 sample = first; sample.y <= last.y; ++sample.y) {
    row.clear();
    for (sample.x = first.x; sample.x <= last.x; ++sample.x) {
      row.push_back(site.ground.at(sample));
      if (site.water.shore().at(sample) < 0.0F) {
        row.push_back(site.water.level_at(sample).value_or(0.0F));
      }
    }
    key = hash_bytes(std::as_bytes(std::span(row)), key);
  }
  return key;
}

std::uint64_t hash_roads(const RoadWorks& roads, const Rect& area, std::uint64_t key) {
  for (const std::vector<RoadPatch>& patches : {roads.patches(area), roads.tunnel_patches(area)}) {
    for (const RoadPatch& patch : patches) {
      const std::array facts{patch.lowest, patch.highest, patch.carriageway ? 1.0F : 0.0F,
                             patch.on_bridge ? 1.0F : 0.0F};
      key = hash_bytes(std::as_bytes(std::span(facts)),
                       hash_bytes(std::as_bytes(std::span(patch.shape.outer)), key));
    }
    key = hash_pair(key, patches.size());
  }
  return key;
}

}  // namespace

std::array<std::uint64_t, sectors_per_tile> sector_keys(const Site& site, const Overlays& overlays,
                                                        TileGeometry& geometry,
                                                        std::uint64_t map_key) {
  const MapEdits& edits = site.source.edits();
  std::array<std::uint64_t, sectors_per_tile> keys{};
  std::array<Rect, sectors_per_tile> built;
  for (const Building* building : site.footprints.buildings()) {
    const Rect bounds = bounds_of(*building);
    const SectorSet sectors = sectors_of(*building, geometry.tile());
    if (sectors.none()) {
      continue;
    }
    // One that is cut between sectors stands on the bare land, even beyond the site.
    const std::uint64_t own = hash_pair(
        hash_pair(building->id, std::to_underlying(site.footprints.district_of(*building))),
        home_sector(bounds) ? 0 : edits.rise_key(bounds.grown(building_ground_sight)));
    const double lot =
        overlays.replacement(*building) != nullptr ? glm::length(bounds.size()) + lot_sight : 0.0;
    for (int index = 0; index < sectors_per_tile; ++index) {
      if (sectors[index]) {
        keys[index] = hash_pair(keys[index], own);
        built[index].add(bounds.grown(lot));
      }
    }
  }
  for (int index = 0; index < sectors_per_tile; ++index) {
    std::uint64_t& key = keys[index];
    key = hash_geometry(geometry.sectors()[index], hash_pair(key, map_key));
    if (const Rect& bounds = built[index]; !bounds.empty()) {
      key = hash_ground(site, bounds.grown(building_ground_sight), key);
      key = hash_roads(site.roads, bounds.grown(building_sight), key);
      key = hash_pair(key, edits.buildings_key(bounds.grown(building_sight)));
    }
  }
  return keys;
}

}  // namespace sprawl
