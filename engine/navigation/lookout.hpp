// Watches the trail ahead: slows for its bends and its end, follows what moves along it, and gets
// past what stands on it.
#pragma once

#include "navigation/wayfinder.hpp"

namespace sprawl::navigation {

class Lookout {
 public:
  static constexpr int period = 6;  ///< Ticks between looks.

  /// Trying a swerve is much work, so it does that only while `may_swerve`, and then clears that.
  void look(const Traveller& me, const Goal& goal, Wayfinder& wayfinder, Surroundings& around,
            bool& may_swerve);

  /// Metres a second.
  [[nodiscard]] float safe_speed() const { return safe_speed_; }

 private:
  float safe_speed_ = 0.0F;
  float seconds_held_up_ = 0.0F;
  int looks_to_next_try_ = 0;
};

}  // namespace sprawl::navigation
