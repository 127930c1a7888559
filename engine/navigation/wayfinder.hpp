// Keeps one traveller's trail up to date: decides when to plan, by road or across country, and
// when to give up.
#pragma once

#include "navigation/ground_search.hpp"
#include "navigation/lane_search.hpp"
#include "navigation/traveller.hpp"

namespace sprawl::navigation {

class Wayfinder {
 public:
  /// Call this once a tick. It searches until `around.work` has reached `allowance`, and says
  /// whether the trail is new.
  bool update(const Traveller& me, const Goal& goal, Surroundings& around, int allowance);

  /// Asks for a way round what lies `metres` ahead on the trail.
  void go_round(float metres);
  /// Asks for a new plan, since the traveller cannot follow this one.
  void note_setback();
  /// Says that the trail is about to leave the active sectors.
  void note_horizon() { at_horizon_ = true; }
  /// Forgets all failures.
  void take_heart();

  [[nodiscard]] Trail& trail() { return trail_; }
  [[nodiscard]] const Trail& trail() const { return trail_; }
  [[nodiscard]] bool searching() const { return lanes_ || ground_; }
  /// Whether the traveller should stop, for a long search that may send it any way.
  [[nodiscard]] bool wants_halt() const { return halting_; }
  /// Whether the world must be kept active round the traveller, since its way leads out of it.
  [[nodiscard]] bool roams() const { return roams_; }
  [[nodiscard]] bool has_given_up() const;

 private:
  /// What a search across country is for.
  enum class Leg : std::uint8_t {
    whole,
    survey,  ///< The whole, by lanes and country together.
    last,    ///< From the end of the trail.
    access,  ///< To the road, which is in `rest_of_way_`.
    detour,  ///< Back to the trail, likewise.
  };
  /// Where the trail leads.
  enum class End : std::uint8_t { goal, roadside, horizon, short_of_goal };

  void note_progress(const Traveller& me, const Goal& goal);
  [[nodiscard]] float drift(const Traveller& me, const Goal& goal) const;
  [[nodiscard]] bool is_stale(const Traveller& me, const Goal& goal) const;
  void begin(const Traveller& me, const Goal& goal, Surroundings& around);
  void plan(const Traveller& me, const Goal& goal, Surroundings& around);
  void search_ground(Leg leg, const Traveller& me, const Goal& goal, Surroundings& around);
  void rejoin(Leg leg, const Trail& way, float metres, const Traveller& me, const Goal& goal,
              Surroundings& around);
  bool take_lanes(Trail road, const Traveller& me, const Goal& goal, Surroundings& around);
  bool take_ground(const GroundSearch& search, const Traveller& me, const Goal& goal);

  Trail trail_;
  End end_ = End::goal;
  Trail rest_of_way_;
  End rest_end_ = End::goal;
  std::optional<LaneSearch> lanes_;
  std::optional<GroundSearch> ground_;
  Leg leg_ = Leg::whole;
  std::optional<float> blocked_at_;  ///< Metres from the trail's start.

  DVec3 planned_for_{};
  DVec3 last_setback_{};
  std::vector<DVec3> snags_;  ///< What lay just ahead at the latest setbacks.
  DVec3 position_{};
  float nearest_ = std::numeric_limits<float>::max();  ///< Metres from the goal, so far.
  int misses_ = 0;                                     ///< Searches that fell short, since then.
  int setbacks_ = 0;                                   ///< In one place.
  int resting_ = 0;                                    ///< Ticks before it may search again.
  bool wants_plan_ = true;
  bool halting_ = false;
  bool roams_ = false;
  float end_slack_ =
      2.0F;  ///< Metres from the end of a trail that falls short, at which it is done.
  bool at_horizon_ = false;
  bool clings_to_roads_ = false;  ///< Since a short cut has proved impassable.
  bool shuns_roads_ = false;      ///< For one plan.
};

}  // namespace sprawl::navigation
