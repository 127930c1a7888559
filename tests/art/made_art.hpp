// The built-in art as a world has it, and ways to measure it.
#pragma once

#include "animation/sampling.hpp"
#include "art/built_in_art.hpp"

namespace sprawl {

/// With the prefabs of content/prefabs.
[[nodiscard]] const Art& made_art();

/// Where a skinned mesh's vertices are, some seconds into a clip of the rig `person`.
[[nodiscard]] std::vector<Vec3> skinned(const Mesh& mesh, std::string_view clip, float seconds);

}  // namespace sprawl
