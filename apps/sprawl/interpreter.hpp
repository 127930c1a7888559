// The Python that is embedded in `sprawl`.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace sprawl {

/// The name under which this program is that interpreter and nothing else, as `sys.executable` is.
inline constexpr std::string_view interpreter_name = "sprawl-python";

/// Does what `python ARGUMENTS` does, with the package `sprawl` at hand, and returns the exit
/// status. It heeds no variable of the environment and writes no byte code. Once in a process.
[[nodiscard]] Result<int> run_python(const std::vector<std::string>& arguments);

}  // namespace sprawl
