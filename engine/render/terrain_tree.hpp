// Chooses the terrain's nodes for a frame, by their error on the screen. It needs no GPU.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "render/quality.hpp"
#include "render/terrain_survey.hpp"

namespace sprawl {

/// A vertex at detail `level + share` lies that share of the way from the surface of `level` to the
/// next coarser one. Neighbours agree on the detail of the vertices that they share, and a vertex
/// that a coarser neighbour lacks is moved onto the one before it, so there are no cracks.
/// Twin of the inputs of shaders/terrain.vert.
struct TerrainNode {
  IVec2 first_cell{};  ///< In the finest cells, from the world's origin.
  std::int32_t level = 0;
  float detail = 0.0F;                       ///< Of the inner vertices.
  Vec4 edge_details{};                       ///< North, south, west and east.
  Vec4 corner_details{};                     ///< North-west, north-east, south-west and south-east.
  std::array<std::uint8_t, 4> edge_steps{};  ///< Cells from one of an edge's vertices to the next.
  std::array<std::uint16_t, top_terrain_level + 1> slots{};  ///< Of the patches of each level.
  std::uint16_t surface_level = 0;                           ///< The patch that it is painted from.
  std::uint16_t surface_slot = 0;
};
static_assert(sizeof(TerrainNode) == 64);

class TerrainTree {
 public:
  struct Leaf {
    std::uint32_t index = 0;
    Box bounds;  ///< Relative to the eye.
  };

  explicit TerrainTree(const TerrainSettings& settings) : settings_(settings) {}

  /// Errors are known against the finest patches that have been added. The patch above must be
  /// held.
  void add(PatchKey key, std::uint16_t slot, const PatchSurvey& survey);
  /// Returns its slot.
  std::uint16_t remove(PatchKey key);
  [[nodiscard]] bool holds(PatchKey key) const { return patches_.contains(key); }
  [[nodiscard]] std::optional<std::uint16_t> slot_of(PatchKey key) const {
    const auto found = patches_.find(key);
    return found != patches_.end() ? std::optional(found->second.slot) : std::nullopt;
  }

  /// Metres from the eye within which nodes may be made from a patch of `level`, below the top.
  [[nodiscard]] float reach_of(int level) const;
  /// About the height of the ground, if any is held there.
  [[nodiscard]] std::optional<float> ground_at(const DVec2& point) const;

  /// Covers all held ground with leaves. `pixels_per_metre` is at one metre from the eye.
  std::span<const Leaf> select(const DVec3& eye, float pixels_per_metre);
  /// For a leaf of the last selection.
  [[nodiscard]] TerrainNode node_of(const Leaf& leaf) const;

 private:
  struct Measure {
    float error = 0.0F;
    float lowest = std::numeric_limits<float>::max();
    float highest = std::numeric_limits<float>::lowest();
  };

  struct Patch {
    std::uint16_t slot = 0;
    std::vector<Measure> nodes;  ///< Those of its level; in a top patch, then those above.
  };

  struct Branch {
    IVec2 first_cell{};
    int level = 0;
    float detail = 0.0F;
    std::uint32_t first_child = 0;  ///< Zero for a leaf.
    Box bounds;
  };

  [[nodiscard]] static PatchKey patch_of(IVec2 cell, int level);
  [[nodiscard]] static std::size_t place_of(IVec2 cell, int level);
  [[nodiscard]] Box bounds_of(IVec2 first_cell, int level, const Measure& measure) const;
  void refine(std::uint32_t index, const Patch& patch, float parent_need, float parent_error);
  void split(std::uint32_t index);
  void limit_steps();
  [[nodiscard]] std::optional<std::uint32_t> leaf_at(IVec2 cell) const;

  TerrainSettings settings_;
  std::map<PatchKey, Patch> patches_;
  DVec3 eye_{};
  float pixels_per_metre_ = 0.0F;
  std::map<PatchKey, std::uint32_t> roots_;
  std::vector<Branch> branches_;
  std::vector<Leaf> leaves_;
};

}  // namespace sprawl
