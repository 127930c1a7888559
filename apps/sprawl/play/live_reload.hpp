// Moves a game in a window on to each edited version of its world, and says how that went.
#pragma once

#include <chrono>

#include "play/screen.hpp"
#include "play/source_watcher.hpp"

namespace sprawl {

class LiveReload {
 public:
  LiveReload(Session& session, Screen& screen, const Path& folder)
      : session_(session), screen_(screen), watcher_(folder) {}

  /// Call it between frames. Returns whether the world was replaced. A broken edit is no error.
  [[nodiscard]] Result<bool> update(const Camera& camera);
  /// A frame can fail because the cache is being rewritten under it. This waits for the cook.
  [[nodiscard]] bool recover(const Camera& camera);

  [[nodiscard]] Notice notice() const;

 private:
  Session& session_;
  Screen& screen_;
  SourceWatcher watcher_;
  std::string mistake_;
  std::chrono::steady_clock::time_point announced_until_;
};

}  // namespace sprawl
