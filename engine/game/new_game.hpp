// Starts a user's game as a copy of a built-in one.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// The game is named for `folder`, which must be empty or absent. An empty `world` is the default
/// city. A failure leaves nothing behind.
[[nodiscard]] Result<> make_game(const Path& folder, std::string_view sample, const Path& world);

}  // namespace sprawl
