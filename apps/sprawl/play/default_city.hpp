// The world that `play` uses when it is given none.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// Its folder in the user's cache. The first call generates it, and says so.
[[nodiscard]] Result<Path> default_city();

}  // namespace sprawl
