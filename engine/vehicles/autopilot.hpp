// Drives a car past some waypoints and then on an endless tour of the roads, with a player's
// controls and nothing more.
#pragma once

#include <deque>

#include "vehicles/car.hpp"
#include "vehicles/course.hpp"
#include "world/routes.hpp"

namespace sprawl {

/// For the sedan; see `Autopilot::suit`.
struct AutopilotSettings {
  float top_speed = 25.0F;     ///< Metres a second, whatever the road allows.
  float least_speed = 3.0F;    ///< Metres a second, in the tightest bend.
  float cornering = 3.2F;      ///< Metres a second squared, sideways.
  float cresting = 2.5F;       ///< Metres a second squared, over crests and through dips.
  float braking = 3.0F;        ///< Metres a second squared.
  float descent_speed = 9.0F;  ///< Metres a second, down a grade of one in five.
  float least_aim = 3.6F;      ///< Metres from the rear axle to the point that it steers for.
  float aim_seconds = 0.45F;   ///< That point is further by this much travel.
  float stuck_seconds = 1.5F;  ///< At a standstill, before it backs up.
  float backing_seconds = 1.8F;
  float swerve = 1.6F;          ///< Metres to one side, for the next try at what stopped it.
  float lost_metres = 9.0F;     ///< This far from its course, it looks for another.
  float waypoint_reach = 8.0F;  ///< Metres from its place on the road at which one is passed.
  float patience = 50.0F;  ///< Seconds for which it lets traffic hold it, before it turns round.
  RouteSettings routes;
};

/// What the traffic round a car asks of its autopilot.
struct TrafficAdvice {
  float speed = std::numeric_limits<float>::max();  ///< Metres a second, at most.
  float aside = 0.0F;                               ///< Metres to the right of the course.
};

class Autopilot {
 public:
  explicit Autopilot(std::uint64_t seed, const AutopilotSettings& settings = {})
      : wanted_(settings), settings_(settings), random_(seed) {}

  /// Call this once a tick. With no road in reach, it lets the car come to rest. It takes
  /// `waypoints` off the front as it passes them; call `forget_course` after any other change.
  [[nodiscard]] PlayerInput decide(const Stance& stance, float speed, const CarSettings& car,
                                   RoadGraph& roads, std::deque<DVec3>* waypoints = nullptr);
  /// Has it plan anew in the next tick.
  void forget_course();

  /// Holds for the next call of `decide`.
  void advise(const TrafficAdvice& advice) { advice_ = advice; }
  [[nodiscard]] const Course& course() const { return course_; }

  /// How often it has had to back up.
  [[nodiscard]] int times_stuck() const { return times_stuck_; }

 private:
  [[nodiscard]] PlayerInput drive(const Stance& stance, float speed, const CarSettings& car,
                                  RoadGraph& roads);
  /// Allows for a long, wide, tall, slippery or weakly braked car.
  void suit(const CarSettings& car);
  void find_course(const Stance& stance, RoadGraph& roads);
  void extend_course(RoadGraph& roads);
  /// Whether it has made the route reach one more waypoint.
  bool plan_to_waypoint(RoadGraph& roads);
  [[nodiscard]] float safe_speed() const;
  /// From the rear axle to the point that it steers for: metres to the right, and ahead.
  [[nodiscard]] Vec2 aim(const Stance& stance, float speed, const CarSettings& car) const;
  [[nodiscard]] PlayerInput follow(Vec2 aim, float speed, const CarSettings& car) const;
  /// Backs up, then tries either side, then turns round, and at last asks for a reset.
  [[nodiscard]] PlayerInput get_free(const Stance& stance, RoadGraph& roads);

  AutopilotSettings wanted_;
  AutopilotSettings settings_;  ///< As suited to the car.
  Random random_;
  Course course_;
  std::deque<LaneId> route_;  ///< From the lane that was last added to the course.
  float route_end_ = 0.0F;    ///< Metres along its last lane up to which it is settled.
  std::deque<DVec3>* waypoints_ = nullptr;  ///< During `decide`.
  std::deque<DVec3> planned_;               ///< Where the route passes the first few of them.
  bool dead_end_ = false;                   ///< Whether the route cannot be made longer.
  float seconds_to_search_ = 0.0F;
  float seconds_still_ = 0.0F;
  float seconds_without_progress_ = 0.0F;
  float seconds_to_back_ = 0.0F;
  TrafficAdvice advice_;
  float seconds_held_ = 0.0F;  ///< By traffic.
  float swerve_ = 0.0F;        ///< Metres to the right of the course.
  int failures_here_ = 0;      ///< Since it last drove freely.
  int points_since_failure_ = 0;
  int times_stuck_ = 0;
};

}  // namespace sprawl
