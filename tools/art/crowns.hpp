// Grows a tree whose crown is made of clumps: the clumps fill an outline, and limbs grow to them.
#pragma once

#include "art/tree_parts.hpp"

namespace sprawl {

/// Metres, unless stated.
struct Habit {
  std::uint64_t seed = 0;
  Leaves leaves;
  Spray far_spray = Spray::mass;  ///< Stands for a whole clump.
  Wood wood;
  float trunk_radius = 0.25F;
  float fork = 3.0F;  ///< The height of the lowest limb.
  float base = 3.5F;  ///< That of the crown's underside.
  float height = 10.0F;
  float radius = 3.5F;
  float widest = 0.4F;     ///< As a share of the way up the crown.
  float roundness = 2.0F;  ///< 1 for a crown of two cones, and 2 for an ellipsoid.
  float leader = 0.5F;     ///< The share of the way up the crown that the trunk itself goes.
  float crookedness = 0.08F;
  int clumps = 36;
  float clump_radius = 1.15F;
  float rise = 0.0F;  ///< Twigs hang at -1, and point upwards at 1.
};

[[nodiscard]] Mesh grow_crown(const Habit& habit);

}  // namespace sprawl
