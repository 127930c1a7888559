// A packaged world or game is sealed: it has its cache and none of the source that was cooked.
#pragma once

#include <cstdint>
#include <optional>

#include "core/files.hpp"

namespace sprawl {

/// The digest that its source had, if the folder is sealed.
[[nodiscard]] std::optional<std::uint64_t> seal_of(const Path& folder);
[[nodiscard]] Result<> write_seal(const Path& folder, std::uint64_t digest);

/// A sealed game's one layer, whatever the request.
[[nodiscard]] Path sealed_layer_pack(const Path& game);

/// What to say in place of cooking again.
[[nodiscard]] Error damaged_package(const Error& cause);

}  // namespace sprawl
