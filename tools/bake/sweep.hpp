// Finds the horizons of viewing cells, by marching bundles of parallel lines over the occluders.
#pragma once

#include "bake/occluders.hpp"

namespace sprawl {

/// A bundle starts from every open texel of a cell, and spreads over one direction's wedge. At each
/// step it takes the lowest occluder in a window that holds all of its lines, so no line of sight
/// is ever assumed to be like its neighbour. Any thread may sweep.
class Sweep {
 public:
  explicit Sweep(const Vicinity& vicinity);

  /// For one of the tile's own sectors.
  [[nodiscard]] SectorCells cells_of(Sector sector) const;

 private:
  static constexpr int texels_per_side = view_cell_size / occluder_texel;
  /// A value for each texel of a cell.
  using Lanes = std::array<float, std::size_t{texels_per_side} * texels_per_side>;

  struct Step {
    std::int32_t window = 0;  ///< From a texel's index to its window's, in `windows_`.
    float per_metre = 0.0F;   ///< One over its distance.
  };

  /// Returns the side of the widest window.
  int plan_steps();
  /// `first` is the index of the cell's first texel, and the lanes of closed texels are infinite.
  void find_horizon(int first, const Lanes& start, ViewCell& cell) const;
  [[nodiscard]] std::optional<ViewCell> cell_of(Sector sector, int index) const;
  /// Whether anything within reach rises above the sector's lowest ceiling.
  [[nodiscard]] bool may_be_enclosed(Sector sector) const;

  const Vicinity& vicinity_;
  Occluders occluders_;
  /// A map for each side of window, from one texel up: the lowest top to the south-east.
  std::vector<float> windows_;
  std::array<std::array<std::vector<Step>, horizon_rings>, horizon_directions> steps_;
};

}  // namespace sprawl
