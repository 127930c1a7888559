#include "cook/map_edits.hpp"

#include <algorithm>

#include "assets/pack.hpp"
#include "cook/building_works.hpp"
#include "cook/content.hpp"
#include "cook/neighbourhood.hpp"
#include "cook/overlays.hpp"
#include "core/log.hpp"
#include "map/junction_cuts.hpp"
#include "map/source.hpp"
#include "world/painted_foliage.hpp"

namespace sprawl {
namespace {

// Metres.
constexpr double ground_reach = 128.0;   ///< Round an edit of the ground, in which more may change.
constexpr double feature_reach = 256.0;  ///< Likewise round a road or a building.
constexpr double junction_reach = 50.0;  ///< Within which a change to one road reshapes others.

bool changes_features(const SectorEdits& edits) {
  return !edits.added.roads.empty() || !edits.added.buildings.empty() ||
         !edits.removed_roads.empty() || !edits.removed_buildings.empty();
}

/// The bounds of the roads that a sector's edits add, replace, remove or join, among those `near`.
Rect roads_touched(const SectorEdits& edits, const Features& near) {
  Rect bounds;
  std::vector<DVec2> joints;
  joints.reserve(edits.junctions.size());
  for (const DVec3& junction : edits.junctions) {
    joints.push_back(from_above(junction));
  }
  for (const Road& road : near.roads) {
    if (std::ranges::contains(edits.removed_roads, road.id) ||
        std::ranges::contains(edits.added.roads, road.id, &Road::id)) {
      joints.push_back(road.points.front());
      joints.push_back(road.points.back());
    }
  }
  for (const Road& road : near.roads) {
    const Rect own = bounds_of(road.points);
    if (std::ranges::any_of(joints, [&](const DVec2& joint) {
          return own.grown(junction_reach).contains(joint);
        })) {
      bounds.add(own);
    }
  }
  return bounds;
}

bool touches(const SectorEdits& edits, const Building& building) {
  return std::ranges::contains(edits.removed_buildings, building.id) ||
         std::ranges::contains(edits.added.buildings, building.id, &Building::id);
}

/// A building is built as one, though it may reach far into other tiles.
Rect with_buildings_near(const Rect& area, const Features& near) {
  Rect bounds = area;
  for (const Building& building : near.buildings) {
    if (const Rect seen = bounds_of(building).grown(building_sight); seen.overlaps(area)) {
      bounds.add(seen);
    }
  }
  return bounds;
}

template <class Feature>
void claim(std::map<StableId, Sector>& owners, const SectorEdits& edits, Sector sector,
           const std::vector<Feature>& added, const std::vector<StableId>& removed) {
  for (const StableId id : removed) {
    owners[id] = sector;
  }
  for (const Feature& feature : added) {
    if (const auto [owner, is_new] = owners.insert_or_assign(feature.id, sector); !is_new) {
      log_warning("{}: the feature {} is edited in another place too, which is ignored",
                  edits.file.string(), feature.id);
    }
  }
}

}  // namespace

Result<> MapEdits::add(const Content& content, Sector sector, SectorEdits edits) {
  for (const Prop& prop : edits.added.props) {
    SPRAWL_TRY(check_prefab(content, prop.prefab,
                            fmt::format("{}: prop {}", edits.file.string(), prop.id)));
    props_.insert(prop.id);
  }
  claim(roads_, edits, sector, edits.added.roads, edits.removed_roads);
  claim(buildings_, edits, sector, edits.added.buildings, edits.removed_buildings);
  junctions_.append_range(edits.junctions);
  raises_ |= !edits.rise.empty();
  sectors_[sector] = std::move(edits);
  return {};
}

Result<> MapEdits::find_reaches(const Path& world, TileRange tiles) {
  std::map<Tile, std::vector<Sector>> by_tile;
  for (const auto& [sector, edits] : sectors_) {
    Rect& reach = reaches_.emplace(sector, sector.area().grown(ground_reach))->second;
    for (const Prop& prop : edits.added.props) {
      reach.add(prop.position);
    }
    if (changes_features(edits) || !edits.rise.empty()) {
      by_tile[tile_of(sector)].push_back(sector);
    }
  }
  for (const auto& [tile, edited] : by_tile) {
    const TileRange around = tiles_around(tile, tiles);
    Features near;
    for (int index = 0; index < around.count(); ++index) {
      const Result<Features> features = read_features(world, around.at(index));
      SPRAWL_TRY(features);
      near.roads.append_range(features->roads);
      near.buildings.append_range(features->buildings);
    }
    for (const auto& [sector, edits] : sectors_) {
      if (around.contains(tile_of(sector))) {
        near.roads.append_range(edits.added.roads);
        near.buildings.append_range(edits.added.buildings);
      }
    }
    for (const Sector sector : edited) {
      Rect touched = roads_touched(sectors_.at(sector), near);
      for (const Building& building : near.buildings) {
        if (touches(sectors_.at(sector), building)) {
          touched.add(footprints_.emplace(sector, bounds_of(building))->second);
        }
      }
      Rect& reach = reaches_.find(sector)->second;
      if (!touched.empty()) {
        reach.add(touched.grown(feature_reach));
      }
      touched.add(sector.area());
      reach.add(with_buildings_near(touched, near));
    }
  }
  return {};
}

Result<MapEdits> MapEdits::read(const Content& content, TileRange tiles) {
  MapEdits all;
  for (const Path& file : xml_files_in(content.folder() / "edits")) {
    if (const auto sector = sector_named_by(file); sector && tiles.contains(tile_of(*sector))) {
      Result<SectorEdits> edits = read_sector_edits(file, *sector);
      SPRAWL_TRY(edits);
      SPRAWL_TRY(all.add(content, *sector, std::move(*edits)));
    } else if (file.filename() != "world.xml") {  // That one is read as a game starts.
      log_warning("{}: ignored, since it is not named for one of the world's sectors",
                  file.string());
    }
  }
  SPRAWL_TRY(all.find_reaches(content.folder(), tiles));
  return all;
}

std::uint64_t MapEdits::key(Tile tile) const {
  return key_of(reaches_, tile.area().grown(-0.5));
}

std::uint64_t MapEdits::rise_key(const Rect& area) const {
  std::uint64_t key = 0;
  for (const auto& [sector, edits] : sectors_) {
    if (!edits.rise.empty() && sector.area().overlaps(area)) {
      key = hash_bytes(to_bytes(edits.rise), hash_bytes(to_bytes(sector), key));
    }
  }
  return key;
}

std::uint64_t MapEdits::buildings_key(const Rect& area) const {
  return key_of(footprints_, area);
}

std::uint64_t MapEdits::key_of(const std::multimap<Sector, Rect>& places, const Rect& area) const {
  std::uint64_t key = 0;
  for (const auto& [sector, place] : places) {
    if (place.overlaps(area)) {
      key = hash_pair(key, hash_bytes(to_bytes(sector), sectors_.at(sector).key));
    }
  }
  return key;
}

void MapEdits::apply(Tile tile, Features& features) const {
  if (sectors_.empty()) {
    return;
  }
  const auto replace = [&]<class Feature>(std::vector<Feature> Features::* kind,
                                          const std::map<StableId, Sector>* owners) {
    std::vector<Feature>& list = features.*kind;
    std::erase_if(
        list, [&](const Feature& one) { return owners != nullptr && owners->contains(one.id); });
    for (const auto& [sector, edits] : sectors_) {
      for (const Feature& one : edits.added.*kind) {
        if (tile_of(sector) == tile && (owners == nullptr || owners->at(one.id) == sector)) {
          list.push_back(one);
        }
      }
    }
    if constexpr (std::is_same_v<Feature, Road>) {
      cut_at_junctions(list, junctions_);
    }
    std::ranges::stable_sort(list, {}, &Feature::id);
  };
  replace(&Features::roads, &roads_);
  replace(&Features::buildings, &buildings_);
  replace(&Features::props, nullptr);
}

/// `sample` counts from the world's origin.
template <class Value>
Value MapEdits::cell(Cells<Value> SectorEdits::* layer, IVec2 sample) const {
  const Sector sector = Sector::containing(DVec2(sample) * double{terrain_spacing});
  const auto found = sectors_.find(sector);
  if (found == sectors_.end() || (found->second.*layer).empty()) {
    return {};
  }
  const IVec2 within = sample - IVec2(sector.x, sector.z) * patch_cells;
  return (found->second.*layer)[within.y * patch_cells + within.x];
}

float MapEdits::rise_at(const DVec2& point) const {
  if (!raises_) {
    return 0.0F;
  }
  const DVec2 place = point / double{terrain_spacing};
  const IVec2 first(glm::floor(place));
  const Vec2 share(place - DVec2(first));
  const auto at = [&](int x, int z) { return cell(&SectorEdits::rise, first + IVec2(x, z)); };
  return share == Vec2() ? at(0, 0)
                         : glm::mix(glm::mix(at(0, 0), at(1, 0), share.x),
                                    glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

void MapEdits::paint(Raster<Cover>& cover) const {
  for (const auto& [sector, edits] : sectors_) {
    for (int index = 0; index < std::ssize(edits.cover); ++index) {
      const DVec2 point = sector.corner() +
                          DVec2(index % patch_cells, index / patch_cells) * double{terrain_spacing};
      if (edits.cover[index] && cover.area().contains(point) && cover.near(point) < Cover::bed) {
        cover.at(cover.nearest(point)) = *edits.cover[index];
      }
    }
  }
}

bool MapEdits::fells(StableId tree, const DVec2& point) const {
  return cell(&SectorEdits::felled, IVec2(glm::round(point / double{terrain_spacing}))) &&
         !props_.contains(tree);
}

void MapEdits::zone(Tile tile, DistrictTile& districts) const {
  for (const auto& [sector, edits] : sectors_) {
    if (edits.district && tile_of(sector) == tile) {
      districts.sectors[index_in_tile(sector)] = *edits.district;
    }
  }
}

void MapEdits::add_foliage(Tile tile, PackWriter& pack) const {
  PaintedFoliage painted;
  for (int index = 0; index < sectors_per_tile && !sectors_.empty(); ++index) {
    const Sector sector = sector_in_tile(tile, index);
    for (int place = 0; place < patch_samples * patch_samples; ++place) {
      const IVec2 sample = IVec2(sector.x, sector.z) * patch_cells +
                           IVec2(place % patch_samples, place / patch_samples);
      if (const std::optional<Cover> cover = cell(&SectorEdits::foliage, sample)) {
        painted.samples.push_back(
            {static_cast<std::uint16_t>(place), static_cast<std::uint8_t>(index), *cover});
      }
    }
  }
  pack.add(painted_foliage_piece, painted);
}

}  // namespace sprawl
