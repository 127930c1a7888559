// The source of a tile and of its eight neighbours: all that cooking the tile may look at.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "cook/building_style.hpp"
#include "core/files.hpp"
#include "map/height_grid.hpp"
#include "map/map.hpp"

namespace sprawl {

class MapEdits;

/// Its features have been edited, and its heights have not.
struct SourceTile {
  Tile tile;
  Features features;
  HeightGrid heights;
};

/// Reads tiles on any thread, and keeps the latest few, since neighbourhoods overlap.
class SourceTiles {
 public:
  /// `edits` must outlive it.
  SourceTiles(Path folder, const MapEdits& edits, int threads);

  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] const MapEdits& edits() const { return edits_; }
  [[nodiscard]] Result<std::shared_ptr<const SourceTile>> read(Tile tile);

 private:
  Path folder_;
  const MapEdits& edits_;
  std::size_t capacity_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<const SourceTile>> latest_;
};

/// `tile` and those of its neighbours that lie in `world`.
[[nodiscard]] TileRange tiles_around(Tile tile, TileRange world);

class Neighbourhood {
 public:
  [[nodiscard]] static Result<Neighbourhood> read(SourceTiles& source, const WorldInfo& world,
                                                  Tile tile);

  [[nodiscard]] Tile tile() const { return tile_; }
  /// Ends short of the neighbours only at the edge of the world.
  [[nodiscard]] Rect extent() const { return range_.area(); }
  [[nodiscard]] DrivingSide driving_side() const { return driving_side_; }
  [[nodiscard]] const MapEdits& edits() const { return *edits_; }
  [[nodiscard]] bool on_earth() const { return on_earth_; }
  [[nodiscard]] Tradition tradition() const { return tradition_; }
  [[nodiscard]] const Features& own() const { return tiles_[range_.index_of(tile_)]->features; }

  /// The features of one kind, in an order on which neighbouring tiles agree.
  template <class Feature>
  [[nodiscard]] std::vector<const Feature*> all(std::vector<Feature> Features::* kind) const {
    std::vector<const Feature*> found;
    for (const auto& source : tiles_) {
      for (const Feature& feature : source->features.*kind) {
        found.push_back(&feature);
      }
    }
    return found;
  }

  /// Metres; of the bare land.
  [[nodiscard]] float elevation(const DVec2& point) const;

 private:
  Tile tile_;
  TileRange range_;
  const MapEdits* edits_ = nullptr;
  DrivingSide driving_side_ = DrivingSide::right;
  bool on_earth_ = false;
  Tradition tradition_ = Tradition::mixed;
  std::vector<std::shared_ptr<const SourceTile>> tiles_;  ///< In the order of `range_`.
};

}  // namespace sprawl
