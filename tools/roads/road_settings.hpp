// The dimensions to which roads are built.
#pragma once

#include <array>

#include "world/lanes.hpp"

namespace sprawl {

/// Lengths are metres, and grades are rise over run.
struct RoadSettings {
  double longest_road = 200.0;    ///< Longer ones are stored in pieces.
  double bend_radius = 40.0;      ///< Bends are rounded to this where there is room,
  double bend_shortcut = 0.8;     ///< but stray no farther than this from the mapped point,
  double tightest_bend = 7.0;     ///< unless it takes more to reach this radius.
  double corner_radius = 4.0;     ///< Of the kerb between two arms of a junction.
  double longest_arm = 24.0;      ///< Arms that still overlap beyond this are left to overlap.
  double widest_junction = 34.0;  ///< Between the farthest mapped nodes that are merged into one.
  double shortest_stretch = 3.0;  ///< Of road between two junctions.
  double largest_shift = 1.8;     ///< Of a road that overlaps another beside it,
  double median = 0.8;            ///< to leave this much between them.

  double profile_spacing = 5.0;
  std::array<float, 6> steepest{0.06F, 0.09F, 0.10F, 0.12F, 0.14F, 0.16F};  ///< By `RoadClass`.
  float steepest_junction = 0.08F;
  float steepest_ramp = 0.18F;  ///< Of any road that could not otherwise clear another.
  float hill_allowance = 1.3F;  ///< Times those grades, where the land itself is steeper.
  double land_reach = 70.0;  ///< Within which the land is bent towards a road that strays from it.
  float clearance = 6.0F;    ///< From a road's surface to that of one above it.
  float headroom = 4.5F;     ///< Kept free of walls and pavements above every carriageway.
  float bridge_arch = 3.5F;  ///< How far a long bridge rises above its ends.
  float bridge_grade = 0.045F;  ///< At which it does so.
  double levelling = 14.0;      ///< Over which an arm loses its junction's tilt.

  float kerb_height = 0.12F;
  float pavement_fall = 0.02F;  ///< Also keeps overlapping pavements from sharing a plane.
  float deck_depth = 0.9F;
  float parapet_height = 0.9F;
  float parapet_width = 0.3F;
  float guarded_drop = 1.6F;  ///< A road higher than this above the ground gets a parapet.
  double pier_spacing = 30.0;
  double crossing_width = 3.0;
  double lamp_spacing = 32.0;

  float ground_gap = 0.07F;         ///< Between a surface and the ground under it.
  float deepest_fill = 2.0F;        ///< Under a street. A retaining wall takes up the rest.
  float deepest_embankment = 9.0F;  ///< Likewise, under a road with no pavement.

  [[nodiscard]] float steepest_for(RoadClass road_class) const {
    return steepest[static_cast<std::size_t>(road_class)];
  }
};

}  // namespace sprawl
