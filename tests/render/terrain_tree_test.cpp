// The choice of terrain nodes, with no GPU.
#include "render/terrain_tree.hpp"

#include <gtest/gtest.h>

#include "render/made_cache.hpp"

namespace sprawl {
namespace {

constexpr float pixels_per_metre = 300.0F;
constexpr int tile_cells = patch_cells << top_terrain_level;

/// Holds every patch of the tile at the origin.
TerrainTree tree_of(const CacheRecipe& recipe, const TerrainSettings& settings = {}) {
  TerrainTree tree(settings);
  std::map<PatchKey, TerrainPatch> patches;
  for (int level = top_terrain_level; level >= 0; --level) {
    const int side = sectors_per_tile_side >> level;
    for (int index = 0; index < side * side; ++index) {
      const PatchKey key{level, index % side, index / side};
      patches[key] = recipe.patch(key.place());
      std::vector<TerrainPatch> lineage;
      for (int above = level; above <= top_terrain_level; ++above) {
        lineage.push_back(patches.at(PatchKey::holding(key.first_cell(), above)));
      }
      tree.add(key, patches.size(), survey_patch(key, lineage));
    }
  }
  return tree;
}

/// The detail of each finest node's square; negative where nothing covers it.
std::vector<float> details_from(TerrainTree& tree, const DVec3& eye) {
  constexpr int side = tile_cells / node_cells;
  std::vector<float> details(side * side, -1.0F);
  for (const TerrainTree::Leaf& leaf : tree.select(eye, pixels_per_metre)) {
    const TerrainNode node = tree.node_of(leaf);
    const IVec2 first = node.first_cell / node_cells;
    for (int index = 0; index < 1 << (2 * node.level); ++index) {
      float& detail =
          details[(first.y + (index >> node.level)) * side + first.x + index % (1 << node.level)];
      EXPECT_LT(detail, 0.0F) << "two nodes overlap";
      detail = node.detail;
    }
  }
  return details;
}

TEST(TerrainTree, CoversTheGroundOnceAndMorphsWithoutJumps) {
  TerrainTree tree = tree_of({.height = rugged_hills});
  const auto eye_at = [](int step) { return DVec3(300.0 + 0.25 * step, 150.0, 400.0); };
  const std::vector<float> first = details_from(tree, eye_at(0));
  std::vector<float> before = first;
  float largest_step = 0.0F;
  float largest_change = 0.0F;
  for (int step = 1; step <= 300; ++step) {
    const std::vector<float> now = details_from(tree, eye_at(step));
    for (std::size_t index = 0; index < now.size(); ++index) {
      ASSERT_GE(now[index], 0.0F);
      largest_step = std::max(largest_step, std::abs(now[index] - before[index]));
      largest_change = std::max(largest_change, std::abs(now[index] - first[index]));
    }
    before = now;
  }
  EXPECT_GE(largest_change, 1.0F);
  EXPECT_LT(largest_step, 0.15F);
}

TEST(TerrainTree, SpendsNodesByScreenError) {
  const DVec3 eye(512.0, 140.0, 512.0);
  const auto leaves = [&](const CacheRecipe& recipe, const TerrainSettings& settings) {
    return tree_of(recipe, settings).select(eye, pixels_per_metre).size();
  };
  const std::size_t rugged = leaves({.height = rugged_hills}, {});
  EXPECT_LT(4 * leaves({}, {}), rugged);
  EXPECT_LT(2 * leaves({.height = rugged_hills}, {.pixel_error = 12.0F}), rugged);
}

}  // namespace
}  // namespace sprawl
