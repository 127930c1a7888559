#include "cook/neighbourhood.hpp"

#include <algorithm>

#include "cook/map_edits.hpp"
#include "map/source.hpp"

namespace sprawl {

// Threads work along a row of tiles, side by side, and so share three rows of source.
SourceTiles::SourceTiles(Path folder, const MapEdits& edits, int threads)
    : folder_(std::move(folder)),
      edits_(edits),
      capacity_(3 * (static_cast<std::size_t>(threads) + 4)) {}

Result<std::shared_ptr<const SourceTile>> SourceTiles::read(Tile tile) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto kept = std::ranges::find(latest_, tile, &SourceTile::tile);
        kept != latest_.end()) {
      return *kept;
    }
  }
  Result<Features> features = read_features(folder_, tile);
  SPRAWL_TRY(features);
  edits_.apply(tile, *features);
  Result<HeightGrid> heights = read_heights(folder_, tile);
  SPRAWL_TRY(heights);
  auto source = std::make_shared<const SourceTile>(tile, std::move(*features), std::move(*heights));

  const std::scoped_lock lock(mutex_);
  latest_.push_front(source);
  latest_.resize(std::min(latest_.size(), capacity_));
  return source;
}

TileRange tiles_around(Tile tile, TileRange world) {
  return {{std::max(tile.x - 1, world.first.x), std::max(tile.z - 1, world.first.z)},
          {std::min(tile.x + 1, world.last.x), std::min(tile.z + 1, world.last.z)}};
}

Result<Neighbourhood> Neighbourhood::read(SourceTiles& source, const WorldInfo& world, Tile tile) {
  Neighbourhood result;
  result.tile_ = tile;
  result.edits_ = &source.edits();
  result.range_ = tiles_around(tile, world.tiles);
  result.driving_side_ = world.driving_side;
  result.on_earth_ = world.on_earth;
  result.tradition_ = tradition_of(world);
  for (int index = 0; index < result.range_.count(); ++index) {
    const auto neighbour = source.read(result.range_.at(index));
    SPRAWL_TRY(neighbour);
    result.tiles_.push_back(*neighbour);
  }
  return result;
}

float Neighbourhood::elevation(const DVec2& point) const {
  const Tile tile = Tile::containing(point);
  const Tile nearest{std::clamp(tile.x, range_.first.x, range_.last.x),
                     std::clamp(tile.z, range_.first.z, range_.last.z)};
  return tiles_[range_.index_of(nearest)]->heights.height_at(point) + edits_->rise_at(point);
}

}  // namespace sprawl
