// The running process: where its installation is, and the programs that it starts.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

/// Runs a program's `body` and returns its exit status. That becomes 1, with a message, if a
/// library throws or standard output cannot be written. The stack is unwound, so nothing is left
/// half made.
[[nodiscard]] int run_program(const std::function<int()>& body);

/// A file or folder of `share/sprawl`, found relative to the engine's library.
[[nodiscard]] Path resource_path(std::string_view name);

/// Runs `sprawl-tools` and returns its exit status. Its standard output joins standard error.
[[nodiscard]] Result<int> run_tools(const std::vector<std::string>& arguments);

/// Runs `sprawl-tools` and returns its standard output, whatever its exit status.
[[nodiscard]] Result<std::string> read_tools(const std::vector<std::string>& arguments);

/// Replaces this process with `sprawl-tools`, and returns only on failure.
[[nodiscard]] Error become_tools(const std::vector<std::string>& arguments);

[[nodiscard]] bool standard_error_is_terminal();

}  // namespace sprawl
