#include "replication/motion_track.hpp"

#include "scene/tick.hpp"

namespace sprawl {
namespace {

// Ticks.
constexpr double longest_guess = 180.0;
constexpr double catching_up = 5.0;  ///< In which it makes for a line that it has strayed from.

constexpr double longest_glide = 8.0;  ///< Metres.

}  // namespace

DVec3 MotionTrack::Sample::position_at(double time) const {
  const double ticks = std::min(time - static_cast<double>(tick), longest_guess);
  return motion.position() + DVec3(motion.velocity()) * (ticks / ticks_per_second);
}

void MotionTrack::add(const Sample& sample) {
  if (samples_.empty() || sample.tick > newest().tick) {
    samples_.push_back(sample);
    resting_ = false;
  }
}

void MotionTrack::forget_before(double time) {
  while (samples_.size() > 1 && static_cast<double>(samples_[1].tick) <= time) {
    samples_.erase(samples_.begin());
  }
}

void MotionTrack::jump_to(double time) {
  forget_before(time);
  const Sample& sample = samples_.front();
  position = sample.position_at(time);
  velocity = sample.motion.velocity();
  rotation = sample.motion.rotation();
}

bool MotionTrack::advance(double from, double to) {
  forget_before(from);
  const auto ahead = std::ranges::find_if(
      samples_, [&](const Sample& sample) { return static_cast<double>(sample.tick) >= to; });
  const Sample& goal = ahead != samples_.end() ? *ahead : newest();
  const double end = ahead != samples_.end() ? static_cast<double>(goal.tick) : to + catching_up;
  const double seconds = (end - from) / ticks_per_second;
  const bool is_stale = end > static_cast<double>(goal.tick) + longest_guess;
  const DVec3 way = goal.position_at(end) - position;
  const DVec3 first = DVec3(velocity) * seconds;
  const DVec3 last = is_stale ? DVec3() : DVec3(goal.motion.velocity()) * seconds;
  if (glm::length(way - (first + last) / 2.0) > longest_glide + glm::distance(first, last)) {
    jump_to(to);
    return false;
  }
  const Quat turn = goal.motion.rotation();
  resting_ = ahead == samples_.end() && last == DVec3() &&
             glm::length(way) + glm::length(first) < 2e-3 &&
             std::abs(glm::dot(turn, rotation)) > 1.0F - 1e-6F;
  // A cubic Hermite curve, and its slope.
  const double share = resting_ || !(seconds > 0.0) ? 1.0 : (to - from) / (end - from);
  const DVec3 square = 3.0 * way - 2.0 * first - last;
  const DVec3 cube = first + last - 2.0 * way;
  position += share * (first + share * (square + share * cube));
  velocity = share == 1.0 && resting_
                 ? DVec3()
                 : (first + share * (2.0 * square + 3.0 * share * cube)) / std::max(seconds, 1e-6);
  rotation = glm::normalize(glm::slerp(rotation, turn, static_cast<float>(share)));
  return true;
}

}  // namespace sprawl
