#include "core/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

namespace sprawl {

void log_line(LogLevel level, std::string_view line) {
  // Sinks on standard error share one lock, so a logger per line needs no state of ours.
  spdlog::logger logger("sprawl", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger.set_pattern(level == LogLevel::note ? "%v" : "%^%l:%$ %v");
  logger.log(level == LogLevel::error ? spdlog::level::err : spdlog::level::warn, line);
}

}  // namespace sprawl
