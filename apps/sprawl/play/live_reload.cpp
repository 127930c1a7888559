#include "play/live_reload.hpp"

#include "core/log.hpp"

namespace sprawl {

Result<bool> LiveReload::update(const Camera& camera) {
  using Steady = std::chrono::steady_clock;
  std::optional<Result<FreshWorld>> news = watcher_.take();
  if (!news) {
    return false;
  }
  const Steady::time_point start = Steady::now();
  const Result<> reloaded = std::move(*news).and_then([&](FreshWorld&& fresh) {
    return session_.reload(std::move(fresh.world), std::move(fresh.source));
  });
  if (!reloaded) {
    if (std::exchange(mistake_, reloaded.error().message) != reloaded.error().message) {
      log_warning("the last good version stays: {}", mistake_);
    }
    return false;
  }
  SPRAWL_TRY(screen_.reattach(session_));
  SPRAWL_TRY(screen_.load_view(camera));
  mistake_.clear();
  announced_until_ = Steady::now() + std::chrono::seconds(2);
  log_note("Reloaded at tick {}, with a pause of {:.2f} s.", session_.ticks(),
           std::chrono::duration<double>(Steady::now() - start).count());
  return true;
}

bool LiveReload::recover(const Camera& camera) {
  watcher_.catch_up();
  return update(camera).value_or(false);
}

Notice LiveReload::notice() const {
  if (!mistake_.empty()) {
    return {mistake_, true};
  }
  return {std::chrono::steady_clock::now() < announced_until_ ? "Reloaded" : ""};
}

}  // namespace sprawl
