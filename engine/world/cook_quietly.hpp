// Cooks beside a running game, which shows a mistake in its own way.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

/// Runs `sprawl-tools cook` on half of the cores. Its error is returned, and not printed.
[[nodiscard]] Result<> cook_quietly(const Path& folder, std::vector<std::string> flags = {});

}  // namespace sprawl
