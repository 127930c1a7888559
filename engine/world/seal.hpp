// A packaged world or game is sealed: it has its cache and none of the source that was cooked.
#pragma once

#include <cstdint>
#include <optional>

#include "core/files.hpp"

namespace sprawl {

struct Seal {
  std::uint64_t digest = 0;  ///< That its source had.
  bool has_layer = false;    ///< Whether a game had content of its own.
};

[[nodiscard]] std::optional<Seal> seal_of(const Path& folder);
[[nodiscard]] Result<> write_seal(const Path& folder, const Seal& seal);

/// A sealed game's one layer, whatever the request.
[[nodiscard]] Path sealed_layer_pack(const Path& game);

/// What to say in place of cooking again.
[[nodiscard]] Error damaged_package(const Error& cause);

}  // namespace sprawl
