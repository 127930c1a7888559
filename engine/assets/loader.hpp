// A thread for loading, apart from the job pool so that a slow disk never delays a system.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace sprawl {

/// Runs work in the order given. Work that has not started when the loader ends is dropped.
class Loader {
 public:
  Loader();

  template <class Work>
  [[nodiscard]] auto load(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task(std::move(work));
    auto result = task.get_future();
    push(std::move(task));
    return result;
  }

 private:
  void push(std::move_only_function<void()> work);
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::move_only_function<void()>> queue_;
  std::jthread thread_;  ///< Last, so that it stops first.
};

template <class Value>
[[nodiscard]] bool is_ready(const std::future<Value>& future) {
  return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace sprawl
