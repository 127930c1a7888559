// Follows a trail with legs, or with a vehicle's controls, and shunts out of tight places.
#pragma once

#include "navigation/trail.hpp"
#include "navigation/traveller.hpp"

namespace sprawl::navigation {

struct Motion {
  Vec3 velocity{};     ///< For a person.
  float pedal = 0.0F;  ///< From -1, which brakes and then reverses, to 1.
  float steer = 0.0F;
  bool handbrake = false;
};

/// Brings a traveller to rest, and holds it there.
[[nodiscard]] Motion stand_still(const Traveller& me);

class Steering {
 public:
  /// Call this once a tick. `speed` is in metres a second.
  [[nodiscard]] Motion follow(const Traveller& me, const Trail& trail, float speed,
                              Surroundings& around);
  /// Whether it has tried in vain for long enough to need a new plan. It says so once.
  [[nodiscard]] bool take_failure() { return std::exchange(failed_, false); }

 private:
  /// From the point that it turns about to the point that it steers for.
  struct Aim {
    float angle = 0.0F;      ///< Radians to the right.
    float curvature = 0.0F;  ///< Of the arc that leads there.
  };

  [[nodiscard]] Motion walk(const Traveller& me, const Trail& trail, float speed);
  [[nodiscard]] Motion drive(const Traveller& me, const Aim& aim, float speed);
  [[nodiscard]] Motion back_up(const Traveller& me, const Aim& aim, const Feeler& feeler);
  [[nodiscard]] Motion retreat(const Traveller& me, const Vec2& way, float speed);
  void consider_retreat(const Traveller& me, const Aim& aim, const Trail& trail,
                        const Feeler& feeler);
  void feel_ahead(const Traveller& me, const Aim& aim, const Feeler& feeler);
  void start_backing(const Traveller& me, const Aim& aim);
  /// Drives on or backs up. `circling` says that the goal lies inside its turning circle.
  [[nodiscard]] Motion manoeuvre(const Traveller& me, const Aim& aim, bool circling, float speed,
                                 const Feeler& feeler);

  static constexpr float no_limit = 1000.0F;

  int ticks_ = 0;
  bool backing_ = false;
  bool turning_round_ = false;
  bool backs_straight_ = false;
  float turning_ = 1.0F;          ///< To the right, or -1 to the left, when it began to back up.
  bool forcing_ = false;          ///< It backs up whatever it feels behind it.
  bool retreating_ = false;       ///< It follows the trail in reverse, having no room to turn.
  DVec3 turned_at_{};             ///< Where it last changed direction.
  DVec3 shunting_at_{};           ///< Where it began to.
  float best_angle_ = 0.0F;       ///< Of the aim, there.
  int shunts_ = 0;                ///< Since then.
  float felt_speed_ = no_limit;   ///< That the room which it has felt allows.
  float seconds_waiting_ = 0.0F;  ///< Left, after a change of direction.
  std::optional<float> dodge_;    ///< The curvature that misses what the aim's would hit.
  float seconds_still_ = 0.0F;    ///< Although it is trying to move.
  float seconds_barging_ = 0.0F;  ///< Left, in which it feels for nothing since it is boxed in.
  float effort_ = 0.0F;           ///< The throttle that it has learnt to need.
  DVec3 walked_from_{};
  float seconds_walked_ = 0.0F;  ///< Since then.
  bool failed_ = false;
};

}  // namespace sprawl::navigation
