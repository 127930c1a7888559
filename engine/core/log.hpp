// Messages for the user, on standard error. Any thread may log.
#pragma once

#include <fmt/format.h>

#include <string_view>

namespace sprawl {

enum class LogLevel { note, warning, error };

void log_line(LogLevel level, std::string_view line);

template <class... Arguments>
void log_note(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  log_line(LogLevel::note, fmt::format(format, std::forward<Arguments>(arguments)...));
}

template <class... Arguments>
void log_warning(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  log_line(LogLevel::warning, fmt::format(format, std::forward<Arguments>(arguments)...));
}

}  // namespace sprawl
