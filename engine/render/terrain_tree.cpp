#include "render/terrain_tree.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace sprawl {
namespace {

/// A node's error counts as at least this times its children's, which leaves them room to morph.
constexpr float least_error_growth = 1.3F;
/// An edge can skip no more vertices than a node has.
constexpr int most_level_step = 3;
static_assert(1 << most_level_step == node_cells);

constexpr int cells_of(int level) {
  return node_cells << level;
}
constexpr float metres_of(int level) {
  return static_cast<float>(cells_of(level)) * terrain_spacing;
}

/// The cells that touch a node from outside: at its edges, then at its corners.
std::array<IVec2, 8> cells_around(IVec2 first, int level) {
  const int side = cells_of(level);
  std::array<IVec2, 8> cells{
      {{0, -1}, {0, side}, {-1, 0}, {side, 0}, {-1, -1}, {side, -1}, {-1, side}, {side, side}}};
  for (IVec2& cell : cells) {
    cell += first;
  }
  return cells;
}

}  // namespace

PatchKey TerrainTree::patch_of(IVec2 cell, int level) {
  return PatchKey::holding(cell, std::min(level, top_terrain_level));
}

std::size_t TerrainTree::place_of(IVec2 cell, int level) {
  int first = 0;
  int side = nodes_per_patch_side;
  for (int below = top_terrain_level; below < level; ++below) {
    first += side * side;
    side /= 2;
  }
  const IVec2 node = (cell - patch_of(cell, level).first_cell()) / cells_of(level);
  return first + node.y * side + node.x;
}

void TerrainTree::add(PatchKey key, std::uint16_t slot, const PatchSurvey& survey) {
  const int highest_level = key.level == top_terrain_level ? root_node_level : key.level;
  const IVec2 last_cell = key.first_cell() + (patch_cells << key.level) - 1;
  patches_[key] = {slot, std::vector<Measure>(place_of(last_cell, highest_level) + 1)};
  for (int index = 0; index < nodes_per_patch; ++index) {
    const IVec2 node(index % nodes_per_patch_side, index / nodes_per_patch_side);
    const IVec2 cell = key.first_cell() + node * cells_of(key.level);
    float error_below = 0.0F;
    for (int level = key.level; level <= root_node_level; ++level) {
      const auto patch = patches_.find(patch_of(cell, level));
      require(patch != patches_.end(), "the patches above a new one are held");
      Measure& measure = patch->second.nodes[place_of(cell, level)];
      measure = {
          std::max({measure.error, survey[index].errors[level], error_below * least_error_growth}),
          std::min(measure.lowest, survey[index].lowest),
          std::max(measure.highest, survey[index].highest)};
      error_below = measure.error;
    }
  }
}

std::uint16_t TerrainTree::remove(PatchKey key) {
  const auto patch = patches_.extract(key);
  require(!patch.empty(), "a patch that is removed was held");
  return patch.mapped().slot;
}

float TerrainTree::reach_of(int level) const {
  return settings_.detail_reach * metres_of(level + 1);
}

std::optional<float> TerrainTree::ground_at(const DVec2& point) const {
  const IVec2 cell(glm::floor(point / double{terrain_spacing}));
  for (int level = 0; level <= top_terrain_level; ++level) {
    if (const auto patch = patches_.find(patch_of(cell, level)); patch != patches_.end()) {
      return patch->second.nodes[place_of(cell, level)].highest;
    }
  }
  return std::nullopt;
}

Box TerrainTree::bounds_of(IVec2 first_cell, int level, const Measure& measure) const {
  const Vec3 corner(at_height(DVec2(first_cell) * double{terrain_spacing}, measure.lowest) - eye_);
  return {corner,
          corner + Vec3(metres_of(level), measure.highest - measure.lowest, metres_of(level))};
}

std::span<const TerrainTree::Leaf> TerrainTree::select(const DVec3& eye, float pixels_per_metre) {
  eye_ = eye;
  pixels_per_metre_ = pixels_per_metre;
  roots_.clear();
  branches_.clear();
  for (const auto& [key, patch] : patches_) {
    if (key.level == top_terrain_level) {
      roots_[key] = branches_.size();
      branches_.push_back({key.first_cell(), root_node_level});
      refine(branches_.size() - 1, patch, std::numeric_limits<float>::max(), 0.0F);
    }
  }
  limit_steps();
  leaves_.clear();
  for (std::uint32_t index = 0; index < branches_.size(); ++index) {
    if (branches_[index].first_child == 0) {
      leaves_.push_back({index, branches_[index].bounds});
    }
  }
  return leaves_;
}

/// A node's need is above 1 when it should be split. It has its parent's shape when that has just
/// been split, and its own well before it is split itself, so that nothing jumps.
void TerrainTree::refine(std::uint32_t index, const Patch& patch, float parent_need,
                         float parent_error) {
  const IVec2 cell = branches_[index].first_cell;
  const int level = branches_[index].level;
  const Measure& measure = patch.nodes[place_of(cell, level)];
  const Box bounds = bounds_of(cell, level, measure);
  const float distance = std::max(glm::length(bounds.nearest({})), 0.01F);
  const float nearness = metres_of(level) / distance;
  // Even flat ground is split until it can be painted from the finest patch.
  const float least_need = level > top_terrain_level ? nearness : 0.0F;
  const float need =
      std::clamp(measure.error * pixels_per_metre_ / (distance * settings_.pixel_error), least_need,
                 std::max(settings_.detail_reach, 1.0F) * nearness);
  const float morph = need < 1.0F ? 2.0F * (1.0F - need) / (parent_need - need) - 1.0F : 0.0F;
  branches_[index].detail = static_cast<float>(level) + std::clamp(morph, 0.0F, 1.0F);
  const Vec3 margin(0.0F, measure.error + parent_error, 0.0F);
  branches_[index].bounds = {bounds.min - margin, bounds.max + margin};

  if (need <= 1.0F || level == 0) {
    return;
  }
  if (const auto finer = patches_.find(patch_of(cell, level - 1)); finer != patches_.end()) {
    split(index);
    for (std::uint32_t child = 0; child < 4; ++child) {
      refine(branches_[index].first_child + child, finer->second, need, measure.error);
    }
  }
}

/// The children have the parent's unmorphed shape.
void TerrainTree::split(std::uint32_t index) {
  const Branch parent = branches_[index];
  branches_[index].first_child = branches_.size();
  for (int child = 0; child < 4; ++child) {
    branches_.push_back(
        {parent.first_cell + IVec2(child % 2, child / 2) * cells_of(parent.level - 1),
         parent.level - 1, static_cast<float>(parent.level), 0, parent.bounds});
  }
}

/// Only nodes above the top patch's level are split here, so no patch can be missing, and the new
/// leaves are too coarse to call for more splits.
void TerrainTree::limit_steps() {
  // NOLINTNEXTLINE(modernize-loop-convert): splitting adds to the vector.
  for (std::size_t index = 0, count = branches_.size(); index < count; ++index) {
    const Branch branch = branches_[index];
    if (branch.first_child != 0 || branch.level + most_level_step >= root_node_level) {
      continue;
    }
    // A neighbour that is too coarse ends on a multiple of its side.
    const int mask = cells_of(branch.level + most_level_step + 1) - 1;
    for (const IVec2 cell : cells_around(branch.first_cell, branch.level)) {
      if ((cell & ~mask) == (branch.first_cell & ~mask)) {
        continue;
      }
      for (auto leaf = leaf_at(cell);
           leaf && branches_[*leaf].level > branch.level + most_level_step; leaf = leaf_at(cell)) {
        split(*leaf);
      }
    }
  }
}

std::optional<std::uint32_t> TerrainTree::leaf_at(IVec2 cell) const {
  const auto root = roots_.find(patch_of(cell, root_node_level));
  if (root == roots_.end()) {
    return std::nullopt;
  }
  std::uint32_t index = root->second;
  while (branches_[index].first_child != 0) {
    const Branch& branch = branches_[index];
    const IVec2 half = (cell - branch.first_cell) / cells_of(branch.level - 1);
    index = branch.first_child + half.y * 2 + half.x;
  }
  return index;
}

TerrainNode TerrainTree::node_of(const Leaf& leaf) const {
  const Branch& branch = branches_[leaf.index];
  TerrainNode node{branch.first_cell, branch.level, branch.detail};
  const auto detail_with = [&](std::optional<std::uint32_t> other) {
    return other ? std::max(branch.detail, branches_[*other].detail) : branch.detail;
  };
  const std::array<IVec2, 8> around = cells_around(branch.first_cell, branch.level);
  for (int side = 0; side < 4; ++side) {
    const std::optional<std::uint32_t> other = leaf_at(around[side]);
    node.edge_details[side] = detail_with(other);
    node.edge_steps[side] = 1 << (other ? std::max(branches_[*other].level - branch.level, 0) : 0);

    const IVec2 diagonal = around[4 + side];
    const IVec2 inside =
        glm::clamp(diagonal, branch.first_cell, branch.first_cell + cells_of(branch.level) - 1);
    node.corner_details[side] =
        std::max({detail_with(leaf_at(diagonal)), detail_with(leaf_at({diagonal.x, inside.y})),
                  detail_with(leaf_at({inside.x, diagonal.y}))});
  }
  for (int level = top_terrain_level; level >= std::max(branch.level - top_terrain_level, 0);
       --level) {
    const auto patch = patches_.find(patch_of(branch.first_cell, level));
    if (patch == patches_.end()) {
      break;
    }
    node.slots[level] = patch->second.slot;
    node.surface_level = level;
    node.surface_slot = patch->second.slot;
  }
  return node;
}

}  // namespace sprawl
