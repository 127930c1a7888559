// Opens the shared library that holds one plug-in.
#pragma once

#include "core/files.hpp"

namespace sprawl {

class Plugin;

/// Reads the version from the file's bytes, so that nothing in a library of another version runs,
/// not even a static initialiser. Then loads it, and has it fill in `plugin`.
[[nodiscard]] Result<> read_plugin(const Path& library, Plugin& plugin);

}  // namespace sprawl
