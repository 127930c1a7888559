#include "core/error.hpp"

#include <cstdio>
#include <cstdlib>

namespace sprawl {

void abort_on_bug(std::string_view broken_rule, std::source_location where) {
  fmt::print(stderr, "{}:{}: bug: {}\n", where.file_name(), where.line(), broken_rule);
  std::abort();
}

}  // namespace sprawl
