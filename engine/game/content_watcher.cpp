#include "game/content_watcher.hpp"

#include <condition_variable>
#include <utility>

namespace sprawl {
namespace {

constexpr std::chrono::milliseconds look_every{200};
/// An editor may save in several steps.
constexpr std::chrono::milliseconds settling_time{50};

}  // namespace

ContentWatcher::ContentWatcher(GameSources sources, std::uint64_t loaded)
    : sources_(std::move(sources)),
      loaded_(loaded),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

std::optional<ContentWatcher::News> ContentWatcher::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, std::nullopt);
}

void ContentWatcher::watch(const std::stop_token& stop) {
  std::mutex sleeping;
  std::condition_variable_any alarm;
  std::unique_lock lock(sleeping);
  while (!alarm.wait_for(lock, stop, look_every, [&] { return stop.stop_requested(); })) {
    look();
  }
}

void ContentWatcher::look() {
  const std::scoped_lock looking(looking_);
  Result<> cooked;
  if (!content_is_current(sources_)) {
    std::this_thread::sleep_for(settling_time);
    const std::uint64_t stamp = source_stamp(sources_);
    if (stamp == broken_stamp_) {
      return;
    }
    cooked = cook_content(sources_);
    broken_stamp_ = stamp;
    if (cooked && !content_is_current(sources_)) {
      broken_stamp_.reset();
      loaded_ = 0;
      return;  // It was edited again meanwhile.
    }
  } else if (!broken_stamp_ && cooked_stamp(sources_) == loaded_) {
    return;  // Otherwise the edit was undone, or somebody else has cooked it.
  }
  if (cooked) {
    broken_stamp_.reset();
    loaded_ = cooked_stamp(sources_);
  }
  News news = cooked.and_then([&] { return open_content(sources_); });
  const std::scoped_lock lock(mutex_);
  news_ = std::move(news);
}

}  // namespace sprawl
