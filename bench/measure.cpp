#include "measure.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>

namespace sprawl::bench {

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double percentile(std::vector<double> samples, double share) {
  require(!samples.empty(), "something was measured");
  std::ranges::sort(samples);
  const auto rank =
      static_cast<std::size_t>(std::ceil(share * static_cast<double>(samples.size())));
  return samples[std::max<std::size_t>(rank, 1) - 1];
}

Costs race(const Race& plan, const std::function<void(int)>& ours,
           const std::function<void(int)>& peer) {
  const auto take_turn = [&](const auto& side, int round, std::vector<double>& samples) {
    for (int step = 0; step <= plan.frames; ++step) {
      const int frame = round * (plan.frames + 1) + step;
      if (plan.prepare) {
        plan.prepare(frame);
      }
      const double taken = milliseconds_of([&] { side(frame); });
      if (step > 0) {
        samples.push_back(taken);
      }
    }
  };
  std::vector<double> our_samples;
  std::vector<double> peer_samples;
  for (int round = 0; round < plan.rounds; ++round) {
    take_turn(ours, round, our_samples);
    take_turn(peer, round, peer_samples);
  }
  return {percentile(our_samples, 0.5), percentile(peer_samples, 0.5)};
}

double resident_bytes() {
  malloc_trim(0);
  double mapped_pages = 0.0;
  double resident_pages = 0.0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace sprawl::bench
