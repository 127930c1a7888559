// Faceted trees, each in three levels of detail, standing on the origin.
#pragma once

#include "assets/mesh.hpp"

namespace sprawl {

[[nodiscard]] Mesh broadleaf_mesh();
[[nodiscard]] Mesh conifer_mesh();
[[nodiscard]] Mesh poplar_mesh();

}  // namespace sprawl
