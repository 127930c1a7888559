// For noticing edits of the files that a running game reads by itself.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

/// Those that end in `extension`, such as ".xml", and are not hidden. None if there is no folder.
[[nodiscard]] std::vector<Path> files_in(const Path& folder, std::string_view extension);

/// Changes when the file is written, made or removed.
[[nodiscard]] std::uint64_t revision_of(const Path& file);

}  // namespace sprawl
