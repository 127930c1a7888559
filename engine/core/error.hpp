// Errors that bad input can cause, as values; and checks for a programmer's mistakes.
#pragma once

#include <fmt/format.h>

#include <expected>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>

namespace sprawl {

/// Names the file, the place in it and the cause, in words fit to show a user.
struct Error {
  std::string message;
};

template <class Value = void>
using Result = std::expected<Value, Error>;

template <class... Arguments>
[[nodiscard]] std::unexpected<Error> fail(fmt::format_string<Arguments...> format,
                                          Arguments&&... arguments) {
  return std::unexpected(Error{fmt::format(format, std::forward<Arguments>(arguments)...)});
}

[[noreturn]] void abort_on_bug(std::string_view broken_rule, std::source_location where);

/// Aborts, in every build, when the program has broken its own `rule`.
inline void require(bool holds, std::string_view rule,
                    std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    abort_on_bug(rule, where);
  }
}

}  // namespace sprawl

/// Returns from the calling function with the error of a failed `Result`.
#define SPRAWL_TRY(result)                   \
  do {                                       \
    if (auto&& tried = (result); !tried) {   \
      return std::unexpected(tried.error()); \
    }                                        \
  } while (false)
