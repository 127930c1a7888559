// Moves one thing smoothly through the motions that it is told of, however seldom they come.
#pragma once

#include <vector>

#include "net/motion.hpp"

namespace sprawl {

class MotionTrack {
 public:
  struct Sample {
    std::uint64_t tick = 0;
    net::Motion motion;

    /// Carried on in a straight line, for three seconds at most.
    [[nodiscard]] DVec3 position_at(double time) const;
  };

  /// One that is no newer than the last is ignored.
  void add(const Sample& sample);
  [[nodiscard]] const Sample& newest() const { return samples_.back(); }

  /// Goes straight to where it is at that time, in ticks.
  void jump_to(double time);
  /// Goes on along a curve that ends at the next sample. With none ahead, it follows the last one's
  /// line. Returns false if it had to jump.
  bool advance(double from, double to);
  [[nodiscard]] bool is_at_rest() const { return resting_; }

  DVec3 position{};
  Vec3 velocity{};
  Quat rotation = no_rotation;

 private:
  void forget_before(double time);

  std::vector<Sample> samples_;
  bool resting_ = false;
};

}  // namespace sprawl
