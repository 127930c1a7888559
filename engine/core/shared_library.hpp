// Code that is loaded while the program runs.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// Loads the library, which runs its static initialisers, and finds a function that has C linkage.
/// The library stays until the process ends, since anything may hold on to its code.
[[nodiscard]] Result<void*> load_function(const Path& library, const char* name);

}  // namespace sprawl
