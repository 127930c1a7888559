#include "core/progress.hpp"

#include <algorithm>
#include <cstdio>

#include "core/process.hpp"

namespace sprawl {

Progress::Progress(std::string label, std::size_t steps)
    : label_(std::move(label)),
      steps_(std::max<std::size_t>(steps, 1)),
      visible_(standard_error_is_terminal()) {
  advance(0);
}

Progress::~Progress() {
  if (visible_) {
    fmt::print(stderr, "\r\x1b[K");
  }
}

void Progress::advance(std::size_t steps) {
  constexpr int bar_width = 25;
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + steps, steps_);
  const auto percent = static_cast<int>(100 * done_ / steps_);
  if (visible_ && percent != shown_percent_) {
    shown_percent_ = percent;
    fmt::print(stderr, "\r\x1b[K{} [{:<{}}] {}%", label_,
               std::string(percent * bar_width / 100, '='), bar_width, percent);
  }
}

}  // namespace sprawl
