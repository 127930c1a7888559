// A world's hand edits, laid over its map. Any number of threads may ask.
#pragma once

#include <map>
#include <set>

#include "cook/raster.hpp"
#include "map/sector_edits.hpp"

namespace sprawl {

class Content;
class PackWriter;

class MapEdits {
 public:
  [[nodiscard]] static Result<MapEdits> read(const Content& content, TileRange tiles);

  /// A hash of the edits that can change anything in the tile.
  [[nodiscard]] std::uint64_t key(Tile tile) const;
  /// Likewise of those that raise or lower the land in the area.
  [[nodiscard]] std::uint64_t rise_key(const Rect& area) const;
  /// Likewise of those that add, replace or remove a building there.
  [[nodiscard]] std::uint64_t buildings_key(const Rect& area) const;
  /// Takes the tile's features as the map has them.
  void apply(Tile tile, Features& features) const;

  /// Metres by which the land is raised.
  [[nodiscard]] float rise_at(const DVec2& point) const;
  void paint(Raster<Cover>& cover) const;
  /// Whether a tree of the map's, and not one that was planted by hand, is to be left out.
  [[nodiscard]] bool fells(StableId tree, const DVec2& point) const;
  void zone(Tile tile, DistrictTile& districts) const;
  void add_foliage(Tile tile, PackWriter& pack) const;

 private:
  template <class Value>
  [[nodiscard]] Value cell(Cells<Value> SectorEdits::* layer, IVec2 sample) const;
  [[nodiscard]] Result<> add(const Content& content, Sector sector, SectorEdits edits);
  [[nodiscard]] Result<> find_reaches(const Path& world, TileRange tiles);
  [[nodiscard]] std::uint64_t key_of(const std::multimap<Sector, Rect>& places,
                                     const Rect& area) const;

  std::map<Sector, SectorEdits> sectors_;
  std::multimap<Sector, Rect> reaches_;
  std::multimap<Sector, Rect> footprints_;  ///< Of the buildings that are edited, before and after.
  /// The features that an edit has replaced or removed, with the sector of the edit that counts.
  std::map<StableId, Sector> roads_;
  std::map<StableId, Sector> buildings_;
  std::set<StableId> props_;
  std::vector<DVec3> junctions_;
  bool raises_ = false;
};

}  // namespace sprawl
