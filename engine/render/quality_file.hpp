// Reads the quality levels: the engine's own quality.xml, and those that lie over it.
#pragma once

#include <span>

#include "core/files.hpp"
#include "render/quality.hpp"

namespace sprawl {

/// Each of the `folders` may have a `quality.xml`, and a later one wins.
[[nodiscard]] Result<QualityLevels> read_quality_levels(std::span<const Path> folders = {});

}  // namespace sprawl
