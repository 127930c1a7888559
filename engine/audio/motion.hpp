// Numbers and places that change from tick to tick.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/math.hpp"
#include "scene/tick.hpp"

namespace sprawl {

/// Moves to its goal at a steady rate.
struct Fader {
  float value = 1.0F;
  float goal = 1.0F;
  float rate = 0.0F;  ///< For each second.

  /// It arrives in that time.
  void aim(float new_goal, float seconds) {
    goal = new_goal;
    value = seconds > 0.0F ? value : goal;
    rate = seconds > 0.0F ? std::abs(goal - value) / seconds : 0.0F;
  }
  void advance(float seconds) {
    const float step = rate * seconds;
    value = std::abs(goal - value) <= step ? goal : value + std::copysign(step, goal - value);
  }
  /// A gain with which one sound rising and another falling keep their joint power.
  [[nodiscard]] float eased() const { return std::sin(value * pi / 2.0F); }
};

/// One tick nearer to `goal`, closing about two thirds of the gap in `lag` seconds.
template <class Value>
[[nodiscard]] Value lagging(const Value& value, const Value& goal, float lag) {
  return value + (goal - value) * (tick_seconds / (tick_seconds + lag));
}

/// Where an entity is, in world metres.
struct Whereabouts {
  DVec3 position{};
  DVec3 tick_before{};
  Quat rotation = no_rotation;
};

/// Works out a velocity from a position in each tick.
class Speedometer {
 public:
  [[nodiscard]] const Vec3& velocity() const { return velocity_; }

  void follow(const Whereabouts& entity) {
    last_ = last_.value_or(entity.tick_before);
    velocity_ = step_to(entity.position);
  }
  /// For a point that is moved once a frame, and so not evenly from tick to tick.
  void follow(const DVec3& point) { velocity_ = lagging(velocity_, step_to(point), 0.15F); }

 private:
  Vec3 step_to(const DVec3& point) {
    constexpr double fastest = 170.0;  // Metres a second. Anything faster has jumped.
    const DVec3 velocity = (point - last_.value_or(point)) * double{ticks_per_second};
    last_ = point;
    return glm::length(velocity) <= fastest ? Vec3(velocity) : Vec3{};
  }

  std::optional<DVec3> last_;
  Vec3 velocity_{};
};

}  // namespace sprawl
