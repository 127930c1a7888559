// The pool of threads that systems, physics and the world builder share.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "core/error.hpp"

namespace tf {
class Executor;
}

namespace sprawl {

class Jobs {
 public:
  /// `threads` counts the calling thread, which always takes part. Zero means one per core.
  explicit Jobs(int threads = 0);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs();

  [[nodiscard]] int threads() const { return threads_; }

  /// Calls `work` once with each index below `count`, and returns when all are done. May be nested.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

  /// Like `for_each`, but skips what has not started once a call fails, and returns an error.
  [[nodiscard]] Result<> try_each(std::size_t count,
                                  const std::function<Result<>(std::size_t)>& work);

  /// Starts `work` on a worker without waiting. Needs more than one thread.
  void start(std::function<void()> work);

 private:
  int threads_;
  std::unique_ptr<tf::Executor> workers_;  ///< Null with one thread.
};

}  // namespace sprawl
