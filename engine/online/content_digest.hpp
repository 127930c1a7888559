// Tells whether a client has the same world and prefabs as its server.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// Of the sources of a world's ground and of both folders' entities. Either may be empty. Scripts,
/// models, sounds and interfaces do not count.
[[nodiscard]] std::uint64_t content_digest(const Path& game, const Path& world);

/// One folder's part in that.
[[nodiscard]] std::uint64_t digest_of_sources(const Path& folder);

}  // namespace sprawl
