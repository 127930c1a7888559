// `sprawl info` for an asset or a model file.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// Whether `path` is meant as an asset or a model rather than as a world.
[[nodiscard]] bool names_a_model(const Path& path);

[[nodiscard]] Result<> print_asset_info(const Path& path, bool json);

}  // namespace sprawl
