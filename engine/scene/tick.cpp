#include "scene/tick.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

namespace sprawl {

int TickAccumulator::advance(double seconds) {
  if (seconds > 0.0 && std::isfinite(seconds)) {
    ticks_owed_ += seconds * ticks_per_second;
  }
  const double whole = std::floor(ticks_owed_);
  ticks_owed_ -= whole;
  return static_cast<int>(std::min<double>(whole, most_ticks_));
}

FrameLimiter::FrameLimiter(double frames_per_second) {
  if (frames_per_second > 0.0) {
    period_ = std::chrono::duration_cast<Time::duration>(
        std::chrono::duration<double>(1.0 / frames_per_second));
  }
}

void FrameLimiter::wait() {
  std::this_thread::sleep_until(next_due(std::chrono::steady_clock::now()));
}

FrameLimiter::Time FrameLimiter::next_due(Time now) {
  due_ = std::max(due_ + period_, now);
  return due_;
}

}  // namespace sprawl
