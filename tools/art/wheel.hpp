// A tyre on a spoked rim, around the X axis.
#pragma once

#include "assets/mesh.hpp"

namespace sprawl {

/// `side` is 1 for a wheel whose face looks towards +X, and -1 for the other.
[[nodiscard]] Mesh wheel_mesh(float radius, float half_width, float side);

}  // namespace sprawl
