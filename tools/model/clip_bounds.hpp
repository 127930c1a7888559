// Bounds that hold a skinned mesh in every pose of its rig's clips.
#pragma once

#include <span>

#include "assets/mesh.hpp"
#include "assets/rig.hpp"

namespace sprawl {

/// Grows each mesh's bounds.
void cover_clips(const Rig& rig, std::span<Mesh> meshes);

}  // namespace sprawl
