// Readies meshes for the GPU and for physics, with meshoptimizer.
#pragma once

#include <span>

#include "assets/mesh.hpp"

namespace sprawl {

/// Joins equal vertices, makes the levels of detail, orders triangles and vertices for the GPU's
/// caches, and sets the bounds. A level takes over where its error is about a pixel at 1080p.
void finish_mesh(Mesh& mesh, bool lods);

/// The same surface as positions alone, in one level of at most 20,000 triangles.
[[nodiscard]] Mesh collision_mesh(std::span<const Vec3> points, std::vector<std::uint32_t> indices);

}  // namespace sprawl
