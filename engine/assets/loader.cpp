#include "assets/loader.hpp"

#include "core/profile.hpp"

namespace sprawl {

Loader::Loader() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Loader::push(std::move_only_function<void()> work) {
  {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(work));
  }
  wake_.notify_one();
}

void Loader::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return !queue_.empty(); }) && !stop.stop_requested()) {
    std::move_only_function<void()> work = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    {
      SPRAWL_ZONE("load");
      work();
    }
    lock.lock();
  }
}

}  // namespace sprawl
