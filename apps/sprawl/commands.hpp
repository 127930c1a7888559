// The commands of `sprawl`. Each has a file that adds its flags and says what it does.
#pragma once

#include <functional>

#include "core/error.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace sprawl {

struct Command {
  CLI::App* flags;                ///< The subcommand.
  std::function<Result<>()> run;  ///< Called once the whole line is parsed. An error exits with 1.
};

[[nodiscard]] Command add_new(CLI::App& program);
[[nodiscard]] Command add_view(CLI::App& program);
[[nodiscard]] Command add_info(CLI::App& program);
[[nodiscard]] Command add_probe(CLI::App& program);

}  // namespace sprawl
