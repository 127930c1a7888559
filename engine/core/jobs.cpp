#include "core/jobs.hpp"

#include <taskflow/taskflow.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

namespace sprawl {
namespace {

/// Shared with the workers, since one may wake only after the caller has finished everything.
struct Batch {
  std::size_t count;
  const std::function<void(std::size_t)>* work;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic_flag has_thrown;
  std::exception_ptr
      thrown;  ///< The first. Taskflow would swallow it, and the caller wait for ever.

  void take_part() {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        (*work)(index);
      } catch (...) {
        if (!has_thrown.test_and_set()) {
          thrown = std::current_exception();
        }
      }
      if (++finished == count) {
        finished.notify_one();
      }
    }
  }
};

}  // namespace

Jobs::Jobs(int threads)
    : threads_(threads > 0 ? threads
                           : std::max(1, static_cast<int>(std::thread::hardware_concurrency()))) {
  if (threads_ > 1) {
    workers_ = std::make_unique<tf::Executor>(threads_ - 1);
  }
}

Jobs::~Jobs() = default;

void Jobs::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (!workers_ || count < 2) {
    for (std::size_t index = 0; index < count; ++index) {
      work(index);
    }
    return;
  }
  const auto batch = std::make_shared<Batch>(count, &work);
  for (std::size_t helper = 1; helper < std::min<std::size_t>(count, threads_); ++helper) {
    start([batch] { batch->take_part(); });
  }
  batch->take_part();
  for (std::size_t seen = batch->finished; seen < count; seen = batch->finished) {
    batch->finished.wait(seen);
  }
  if (batch->thrown) {
    std::rethrow_exception(batch->thrown);
  }
}

Result<> Jobs::try_each(std::size_t count, const std::function<Result<>(std::size_t)>& work) {
  Result<> outcome;
  std::atomic_flag failed;
  for_each(count, [&](std::size_t index) {
    if (failed.test()) {
      return;
    }
    if (Result<> result = work(index); !result && !failed.test_and_set()) {
      outcome = std::move(result);
    }
  });
  return outcome;
}

void Jobs::start(std::function<void()> work) {
  require(workers_ != nullptr, "a job is started only where there are workers");
  workers_->silent_async(std::move(work));
}

}  // namespace sprawl
