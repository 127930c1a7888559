// Times and memory, measured the same way for Sprawl and its peers.
#pragma once

#include <functional>
#include <vector>

#include "workload.hpp"

namespace sprawl::bench {

[[nodiscard]] double milliseconds_of(const std::function<void()>& work);

/// The sample that `share` of them, from 0 to 1, do not exceed.
[[nodiscard]] double percentile(std::vector<double> samples, double share);

struct Race {
  int rounds = 5;
  int frames = 5;  ///< Timed in each round, after one more that refills the caches.
  /// Not timed. Called before each frame of either side, with that frame's number.
  std::function<void(int)> prepare;
};

/// The median milliseconds of a frame of each side. They take turns, a round at a time, so that a
/// busy spell of the machine falls on both. Each gets the same frame numbers, from zero.
[[nodiscard]] Costs race(const Race& plan, const std::function<void(int)>& ours,
                         const std::function<void(int)>& peer);

/// Of this process, after handing freed memory back to the system.
[[nodiscard]] double resident_bytes();

}  // namespace sprawl::bench
