// What `play` writes about a run: the trace, and the summary at the end.
#pragma once

#include <span>
#include <string>

namespace sprawl {

class Session;

/// One line of JSON, with its line end, on the vehicles near the player.
[[nodiscard]] std::string trace_line(const Session& session);

/// Prints to standard output. `pictures` are the files that were written.
void print_summary(const Session& session, std::span<const std::string> pictures, bool as_json);

}  // namespace sprawl
