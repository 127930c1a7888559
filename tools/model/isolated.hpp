// Runs code that bad input might crash, hang or bloat, in a process of its own.
#pragma once

#include <functional>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "model/model_limits.hpp"

namespace sprawl {

struct Allowance {
  std::uint64_t bytes = model_limits::reader_bytes;
  unsigned seconds = model_limits::reader_seconds;  ///< Of processor time.
};

/// `work` runs in a forked copy of this thread. It must not log or use `Jobs`, whose locks may have
/// been held at the fork.
[[nodiscard]] Result<Bytes> run_isolated(const std::function<Result<Bytes>()>& work,
                                         const Allowance& allowance = {});

}  // namespace sprawl
