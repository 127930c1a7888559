// Watches a world's files on a thread of its own, and cooks them when one is saved.
#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "simulation/simulation.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

struct FreshWorld {
  std::shared_ptr<const CookedWorld> world;
  WorldSource source;
};

class SourceWatcher {
 public:
  /// The cache is taken to be current. The destructor waits for a cook that is under way.
  explicit SourceWatcher(Path folder);

  /// The world after the latest edit, or why it cannot be cooked. Each is given once.
  [[nodiscard]] std::optional<Result<FreshWorld>> take();
  /// Waits for a cook that is under way or due, so that `take` is up to date.
  void catch_up();

 private:
  void watch(const std::stop_token& stop);
  void look();

  Path folder_;
  std::mutex looking_;                         ///< Guards the next two.
  std::uint64_t loaded_ = 0;                   ///< The stamp of the manifest that was last opened.
  std::optional<std::uint64_t> broken_stamp_;  ///< Of all files, when they failed to cook.
  std::mutex mutex_;                           ///< Guards `news_`.
  std::optional<Result<FreshWorld>> news_;
  std::jthread thread_;
};

}  // namespace sprawl
