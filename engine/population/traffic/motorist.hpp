// One car of the traffic. In every tier, the truth is its lane, how far along it is, and its speed.
#pragma once

#include <string>

#include "core/random.hpp"
#include "population/traffic/streets.hpp"
#include "scene/pose.hpp"

namespace sprawl::traffic {

/// What the traffic knows of a prefab. Lengths are metres.
struct Model {
  std::string prefab;
  float half_length = 2.2F;
  float half_width = 0.9F;
  float height = 1.4F;
  Pose root;  ///< Relative to the middle of its footprint.

  [[nodiscard]] bool is_long() const { return half_length > 3.5F; }
};

/// A way round something, beside the lane. Its places are readings of the odometer.
struct Detour {
  double start = 0.0;
  double out = 0.0;   ///< From here it is wholly aside,
  double back = 0.0;  ///< and up to here.
  double end = 0.0;
  float from = 0.0F;   ///< Metres to the right of the lane, at the start.
  float aside = 0.0F;  ///< Likewise, between `out` and `back`.
  float rise = 0.0F;   ///< Metres, as onto a pavement.
  float askew = 0.0F;  ///< Radians to the left of the lane, at the start.

  [[nodiscard]] float aside_at(double odometer) const;
};

/// A turn in three points. From its start, the car counts as standing on the lane that it joins.
struct Turnabout {
  static constexpr int ticks = 420;

  std::uint64_t began = 0;
  DVec3 from{};
  Vec3 heading{};
};

/// A place on the ground, and a direction that may slope.
struct Spot {
  DVec3 position{};
  Vec3 direction{};
};

/// Lengths are metres, and count from the car's middle.
struct Motorist {
  /// A junction lane that it has been let through.
  struct Hold {
    Link* link = nullptr;
    double until = 0.0;  ///< On the odometer.
  };
  static constexpr float queue_gap = 2.0F;

  StableId id = 0;
  const Model* model = nullptr;
  Random random;
  float pace = 1.0F;   ///< Its share of the speed limit.
  bool guest = false;  ///< A real car, whose driver chooses the way and takes advice.
  bool gone = false;

  std::vector<Link*> way;         ///< From the lane that it is on.
  std::array<Link*, 2> behind{};  ///< The latest first; may be null.
  std::uint64_t stepped = 0;      ///< The tick for which the next three hold.
  float along = 0.0F;
  double odometer = 0.0;
  float speed = 0.0F;          ///< Metres a second, until the next step.
  float advised_speed = 0.0F;  ///< For a guest.
  bool fresh = true;           ///< It has had no step, and may take up any speed.

  std::size_t permitted = 1;  ///< How much of `way` it may drive.
  std::vector<Hold> holds;
  double line = -1.0;           ///< The odometer when its nose is at the line last opened to it.
  std::size_t before_line = 0;  ///< `permitted`, as it was before that.
  Link* berth = nullptr;        ///< The road whose room it takes.
  float seconds_still = 0.0F;
  float seconds_asking = 0.0F;   ///< For a way that only others keep it from.
  float seconds_idle = 0.0F;     ///< Standing with a way that it does not use.
  float seconds_blocked = 0.0F;  ///< Behind something that is not traffic.
  /// The tick until which it has priority, as a guest or for being in the way of one.
  std::uint64_t favoured_until = 0;
  bool honks = false;
  bool fed_up = false;  ///< With a jam beyond its junction. It turns back if it can.

  Detour detour;
  std::optional<Turnabout> turnabout;
  std::vector<DVec3> zone;    ///< Places off its lane that others are to keep clear.
  bool zone_pending = false;  ///< Those who cannot stop for it may go on.

  /// What it takes of a queue.
  [[nodiscard]] float need() const { return 2.0F * model->half_length + queue_gap; }
  [[nodiscard]] bool favoured() const { return guest || favoured_until > stepped; }
  [[nodiscard]] bool on_detour() const { return odometer < detour.end; }
  /// How far it has come between its last step and `tick`.
  [[nodiscard]] float travelled(std::uint64_t tick) const;
  /// The middle of the lane so far ahead of its last step, or behind.
  [[nodiscard]] DVec3 lane_point(float ahead) const;
  [[nodiscard]] Spot lane_spot(float ahead) const;
  [[nodiscard]] Spot spot(std::uint64_t tick) const;
};

}  // namespace sprawl::traffic
