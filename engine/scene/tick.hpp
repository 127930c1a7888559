// The fixed tick, and how frames of any length are fitted to it.
#pragma once

#include <chrono>
#include <cstdint>

namespace sprawl {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

/// Simulated time, as a resource for systems.
struct Clock {
  std::uint64_t ticks = 0;  ///< Those completed.

  [[nodiscard]] double seconds() const { return static_cast<double>(ticks) / ticks_per_second; }
};

/// Turns the real time that frames take into whole ticks.
class TickAccumulator {
 public:
  /// Time beyond `most_ticks_a_frame` is dropped, so a slow machine slows the game and no more.
  explicit TickAccumulator(int most_ticks_a_frame = 8) : most_ticks_(most_ticks_a_frame) {}

  /// How many ticks to run for a frame that took `seconds`.
  [[nodiscard]] int advance(double seconds);
  /// How far the frame is into the next tick, from 0 to 1; see `Transforms::between_ticks`.
  [[nodiscard]] float fraction() const { return static_cast<float>(ticks_owed_); }

 private:
  int most_ticks_;
  double ticks_owed_ = 0.0;
};

/// Holds a loop to a rate, without drift, and without a burst after a late frame.
class FrameLimiter {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// Zero means no limit.
  explicit FrameLimiter(double frames_per_second);

  /// Sleeps until the next frame is due. Call it once a frame.
  void wait();
  /// When the frame after one that ended at `now` is due; `wait` without the sleep.
  [[nodiscard]] Time next_due(Time now);

 private:
  Time::duration period_{};
  Time due_{};
};

}  // namespace sprawl
