// A progress line for long work, shown only on a terminal.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>

namespace sprawl {

class Progress {
 public:
  Progress(std::string label, std::size_t steps);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Any thread may call this.
  void advance(std::size_t steps = 1);

 private:
  std::string label_;
  std::size_t steps_;
  std::size_t done_ = 0;
  int shown_percent_ = -1;
  bool visible_;
  std::mutex mutex_;
};

}  // namespace sprawl
