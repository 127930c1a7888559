// Cooks a game's own content into a layer over its world.
#pragma once

#include "core/files.hpp"
#include "core/jobs.hpp"

namespace sprawl {

/// `request_file` is a pack with a `LayerRequest`. The world's cache must be current.
[[nodiscard]] Result<> cook_game(const Path& request_file, Jobs& jobs);

}  // namespace sprawl
