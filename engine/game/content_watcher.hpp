// Watches a game's and its world's files on a thread of its own, and cooks them when one is saved.
#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "game/game_content.hpp"

namespace sprawl {

class ContentWatcher {
 public:
  using News = Result<std::shared_ptr<const CookedWorld>>;

  /// `loaded` is the `cooked_stamp` of what is in use. The destructor waits for a cook that is
  /// under way.
  ContentWatcher(GameSources sources, std::uint64_t loaded);

  /// The world after the latest edit, or why it cannot be cooked. Each is given once.
  [[nodiscard]] std::optional<News> take();
  /// Waits for a cook that is under way or due, so that `take` is up to date.
  void catch_up() { look(); }

 private:
  void watch(const std::stop_token& stop);
  void look();

  GameSources sources_;
  std::mutex looking_;  ///< Guards the next two.
  std::uint64_t loaded_;
  std::optional<std::uint64_t> broken_stamp_;  ///< The `source_stamp` that failed to cook.
  std::mutex mutex_;                           ///< Guards `news_`.
  std::optional<News> news_;
  std::jthread thread_;
};

}  // namespace sprawl
