// The simple shapes from which the built-in art is put together.
#pragma once

#include <vector>

#include "assets/mesh_builder.hpp"

namespace sprawl {

/// Rows of equal length. The front is the side from which, with a row running upwards, the next
/// row lies to its left.
using Sheet = std::vector<std::vector<Vec3>>;

/// Smoothly shaded. `materials` has one for each strip between two rows, or one for all.
void add_sheet(MeshBuilder& mesh, const Sheet& sheet, std::span<const Material> materials);

void add_box(MeshBuilder& mesh, const Box& box, const Material& material);

struct TubeEnd {
  Vec3 centre{};
  float radius = 0.0F;
};

/// Smoothly shaded, and open at both ends.
void add_tube(MeshBuilder& mesh, const TubeEnd& from, const TubeEnd& to, int sides,
              const Material& material);

}  // namespace sprawl
