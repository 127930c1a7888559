// Runs code that bad input might crash, hang or bloat, in a process of its own.
#pragma once

#include <functional>

#include "core/bytes.hpp"
#include "core/error.hpp"

namespace sprawl {

/// `work` runs in a forked copy of this thread, within the reader's `model_limits`. It must not
/// log or use `Jobs`, whose locks may have been held at the fork.
[[nodiscard]] Result<Bytes> run_isolated(const std::function<Result<Bytes>()>& work);

}  // namespace sprawl
