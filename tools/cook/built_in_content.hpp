// The built-in art, with the prefabs that the engine's `content` folder describes.
#pragma once

#include "art/built_in_art.hpp"
#include "prefab/schemas.hpp"

namespace sprawl {

/// In its files, a short name always means the engine's component, whatever a game declares.
[[nodiscard]] Result<Art> built_in_content(const Schemas& schemas);

}  // namespace sprawl
