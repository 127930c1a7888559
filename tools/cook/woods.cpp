#include "cook/woods.hpp"

#include <algorithm>

#include "art/built_in_art.hpp"
#include "assets/pack.hpp"
#include "core/random.hpp"
#include "world/tree_tile.hpp"

namespace sprawl {
namespace {

constexpr double grove = 96.0;  ///< Metres across a stand of one species, or an avenue.
/// Trees that stand alone cannot stand in for each other, so they rank below this.
constexpr float highest_lone_rank = 0.25F;

/// Neighbouring plots get ranks that lie far apart, so that a wood thins out evenly.
float rank_in_wood(const DVec2& point, StableId id) {
  const IVec2 plot(glm::floor(point / tree_plot));
  float rank = Random(hash_text("rank", id)).unit();
  IVec2 square = plot >> 4;
  for (int bit = 3; bit >= 0; --bit) {
    const IVec2 half = (plot >> bit) & 1;
    const std::uint64_t shuffle = hash_pair(hash_pair(square.x, square.y), bit);
    rank = (rank + static_cast<float>(((2 * (half.x ^ half.y) + half.x) ^ shuffle) & 3U)) / 4.0F;
    square = plot >> bit;
  }
  return rank;
}

}  // namespace

float grove_noise(const DVec2& point, std::uint64_t seed) {
  const DVec2 place = point / grove;
  const IVec2 cell(glm::floor(place));
  const Vec2 within = glm::smoothstep(0.0F, 1.0F, Vec2(place - DVec2(cell)));
  const auto at = [&](int east, int south) {
    return Random(hash_pair(hash_pair(cell.x + east, cell.y + south), seed)).unit();
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), within.x), glm::mix(at(0, 1), at(1, 1), within.x),
                  within.y);
}

void add_tree_lists(const Site& site, TileGeometry& geometry, PackWriter& pack) {
  TreeTile far;
  TreeTile near;
  for (SectorGeometry& sector : geometry.sectors()) {
    std::vector<RankedTree> trees;
    for (Placement tree : sector.solids.placements) {
      const DVec2 point = sector.sector.corner() + DVec2(from_above(tree.position));
      const bool in_a_wood = site.cover.near(point) == Cover::forest;
      const float rank = in_a_wood ? rank_in_wood(point, tree.id)
                                   : highest_lone_rank * Random(hash_text("rank", tree.id)).unit();
      tree.position = at_height(Vec2(point - geometry.tile().corner()), tree.position.y);
      if (tree.prefab != hash_text(street_lamp_prefab)) {
        (rank < far_tree_rank ? far.trees : trees).push_back({tree, rank, in_a_wood ? 1U : 0U});
      }
    }
    std::ranges::stable_sort(trees, {}, &RankedTree::rank);
    near.trees.append_range(trees);
  }
  std::ranges::stable_sort(far.trees, {}, &RankedTree::rank);
  pack.add(far_trees_piece, far);
  pack.add(near_trees_piece, near);
}

}  // namespace sprawl
