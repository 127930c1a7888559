#include "render/far_trees.hpp"

#include <glm/packing.hpp>

#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

// Twins of those in shaders/impostor.vert.
constexpr float widest_spread = 5.0F;
constexpr float fading_from = 0.85F;  ///< Of the distance at which an impostor has taken over.

}  // namespace

FarTrees::FarTrees(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
                   std::vector<std::uint64_t> kinds, const TreeDistances& farthest)
    : device_(device), world_(std::move(world)), kinds_(std::move(kinds)), farthest_(farthest) {}

std::vector<Wish<FarTrees::Key>> FarTrees::wishes(const DVec3& eye) const {
  const DVec2 below = from_above(eye);
  const float near_reach = std::min(farthest_.full / std::sqrt(far_tree_rank), farthest_.last);
  const TileRange tiles =
      TileRange::touching(Rect{below, below}.grown(farthest_.last * keep_remoteness));
  std::vector<Wish<Key>> wishes;
  for (int index = 0; index < tiles.count(); ++index) {
    const Tile tile = tiles.at(index);
    const auto distance = static_cast<float>(glm::distance(tile.area().nearest(below), below));
    for (const bool near : {false, true}) {
      const float remoteness = distance / (near ? near_reach : farthest_.last);
      if (remoteness <= keep_remoteness && world_->info().tiles.contains(tile)) {
        wishes.push_back({{near, tile}, remoteness});
      }
    }
  }
  return wishes;
}

Result<FarTrees::Loaded> FarTrees::read(Key key) const {
  const Result<TreeTile> list =
      world_->tile_piece<TreeTile>(key.tile, key.near ? near_trees_piece : far_trees_piece);
  SPRAWL_TRY(list);
  Loaded loaded;
  Sector last;
  for (const auto& [placed, rank, in_a_wood] : list->trees) {
    const auto kind = std::ranges::find(kinds_, placed.prefab) - kinds_.begin();
    if (kind == std::ssize(kinds_)) {
      continue;
    }
    const Sector sector = key.near ? Sector::containing(from_above(placed.position)) : Sector();
    const auto index = static_cast<std::uint32_t>(loaded.trees.size());
    if (std::exchange(last, sector) != sector || index == 0 || rank < loaded.trees.back().rank) {
      loaded.stands.push_back({.first = index});
    }
    Stand& stand = loaded.stands.back();
    stand.end = index + 1;
    stand.feet.add(placed.position);
    stand.largest = std::max(stand.largest, placed.scale);
    Colour tint = placed.tint;
    tint.alpha = static_cast<std::uint8_t>(kind + (in_a_wood != 0 ? 128 : 0));
    loaded.trees.push_back(
        {placed.position, tint, glm::packHalf2x16({placed.scale, placed.yaw}), rank});
    loaded.ids.push_back(placed.id);
    loaded.kinds |= std::uint64_t{1} << kind;
  }
  return loaded;
}

bool FarTrees::install(gpu::Recording& /*recording*/, Key key, const Loaded& loaded) {
  if (!loaded.trees.empty()) {
    pieces_[key] = {loaded};
    kinds_met_ |= loaded.kinds;
  }
  return true;
}

void FarTrees::evict(Key key) {
  if (auto piece = pieces_.extract(key)) {
    evicted_.push_back(std::move(piece.mapped().buffer));
  }
}

void FarTrees::set_gone(const std::map<Sector, std::vector<StableId>>& gone) {
  if (gone == gone_) {
    return;
  }
  std::vector<std::pair<Sector, std::vector<StableId>>> changed;
  std::ranges::set_symmetric_difference(gone, gone_, std::back_inserter(changed));
  for (auto& [key, piece] : pieces_) {
    piece.stale = piece.stale || std::ranges::contains(changed, key.tile, [](const auto& sector) {
                    return tile_of(sector.first);
                  });
  }
  gone_ = gone;
}

void FarTrees::upload(gpu::Recording& recording) {
  for (auto& [key, piece] : pieces_) {
    if (!std::exchange(piece.stale, false)) {
      continue;
    }
    std::set<StableId> gone;
    for (const auto& [sector, ids] : gone_) {
      if (tile_of(sector) == key.tile) {
        gone.insert_range(ids);
      }
    }
    std::vector<Stored> trees = piece.trees;
    for (std::size_t index = 0; index < trees.size(); ++index) {
      trees[index].scale_and_yaw *= gone.contains(piece.ids[index]) ? 0 : 1;
    }
    evicted_.push_back(std::exchange(
        piece.buffer, gpu::Buffer(device_, trees.size() * sizeof(Stored), gpu::Memory::device)));
    recording.upload(recording.scratch_with(trees), piece.buffer, 0);
  }
  for (gpu::Buffer& buffer : std::exchange(evicted_, {})) {
    recording.retire(std::move(buffer));
  }
}

FarTrees::Runs FarTrees::pick(const Views& views, const TreeDistances& distances,
                              float size) const {
  struct Seen {
    float distance = 0.0F;
    Run run;
    std::uint32_t views = 0;
  };
  std::vector<Seen> seen;
  for (const auto& [key, piece] : pieces_) {
    const Vec3 offset = views.offset_of(key.tile.corner());
    for (const Stand& stand : piece.stands) {
      const Vec3 middle = glm::abs(stand.feet.centre() + offset);
      const float nearest = glm::length(glm::max(middle - stand.feet.size() / 2.0F, 0.0F));
      const float farthest = glm::length(middle + stand.feet.size() / 2.0F);
      const float share = std::pow(distances.full / std::max(nearest, 1.0F), 2.0F);
      if (nearest > distances.last || farthest < fading_from * distances.mesh ||
          share <= piece.trees[stand.first].rank) {
        continue;
      }
      const float reach =
          size * stand.largest * glm::clamp(farthest / distances.full, 1.0F, widest_spread);
      if (const std::uint32_t mask =
              views.seeing({stand.feet.min - reach, stand.feet.max + reach}, offset)) {
        const auto trees = std::span(piece.trees).first(stand.end).subspan(stand.first);
        const auto count =
            std::ranges::lower_bound(trees, share, {}, &Stored::rank) - trees.begin();
        seen.push_back({nearest,
                        {piece.buffer.address() + stand.first * sizeof(Stored), offset,
                         static_cast<std::uint32_t>(count)},
                        mask});
      }
    }
  }
  std::ranges::stable_sort(seen, {}, &Seen::distance);
  Runs runs;
  for (const auto& [distance, run, mask] : seen) {
    for (int view = 0; view < views.count(); ++view) {
      for (std::uint32_t first = 0; (mask >> view & 1U) != 0 && first < run.count;
           first += most_in_a_run) {
        runs[view].push_back({run.trees + first * sizeof(Stored), run.offset,
                              std::min(run.count - first, most_in_a_run)});
      }
    }
  }
  return runs;
}

}  // namespace sprawl
