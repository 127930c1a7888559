#include "navigation/wayfinder.hpp"

#include <algorithm>

namespace sprawl::navigation {
namespace {

constexpr int most_misses = 3;
constexpr int most_setbacks = 8;
constexpr int cost_of_finding_lanes = 40;  ///< Steps.
constexpr float fresh_reach = 40.0F;       ///< Metres that a traveller may cover during a search.
constexpr float level_reach = 2.5F;  ///< Metres between a goal and the ground that it stands for.

/// It feels what will still be there on arrival.
Feeler planning_feeler(const Traveller& me, Surroundings& around) {
  return around.feeler(me.build, [walks = me.build.walks()](Hindrance hindrance, float speed) {
    return hindrance == Hindrance::person ? walks && speed < standstill / 4.0F : speed < standstill;
  });
}

bool takes_roads(const Traveller& me, const Goal& goal) {
  return goal.roads && !me.build.walks() && me.build.gait != Build::Gait::hull;
}

/// A survey takes seconds, so it is only for a goal that will still be there.
bool may_survey(const Goal& goal, const Surroundings& around) {
  return glm::length(goal.velocity) < 3.0F &&
         around.physics.has_sector(Sector::containing(from_above(goal.position)));
}

/// Whether the goal is beside a road that lies well above or below the end of the way. On the
/// level, a short cut across country is tried first.
bool ends_on_another_terrace(const DVec3& end, const Goal& goal, RoadGraph& roads) {
  if (glm::distance(end, goal.position) < goal.reach + 25.0F ||
      std::abs(end.y - goal.position.y) < 2.0F * level_reach) {
    return false;
  }
  const std::optional<LanePlace> place = roads.nearest(goal.position, Vec3(), 12.0);
  return place && std::abs(place->position.y - goal.position.y) < level_reach;
}

}  // namespace

void Wayfinder::go_round(float metres) {
  if (!searching()) {
    blocked_at_ = trail_.metres_done() + metres;
  }
}

void Wayfinder::note_setback() {
  constexpr std::size_t most_snags = 24;
  if (!trail_.empty()) {
    snags_.push_back(trail_.at(1.5F).position);
  }
  if (snags_.size() > most_snags) {
    snags_.erase(snags_.begin());
  }
  ++setbacks_;
  last_setback_ = position_;
  wants_plan_ = true;
  shuns_roads_ = setbacks_ % 2 == 0;
}

void Wayfinder::take_heart() {
  constexpr int pause = 60;  // Ticks.
  misses_ = setbacks_ = 0;
  roams_ = false;
  resting_ = pause;
}

bool Wayfinder::has_given_up() const {
  return setbacks_ >= most_setbacks ||
         (misses_ >= most_misses && trail_.metres_left() < end_slack_);
}

void Wayfinder::note_progress(const Traveller& me, const Goal& goal) {
  constexpr float worthwhile = 8.0F;  // Metres.
  constexpr float clear = 30.0F;      // Metres.
  position_ = me.position;
  if (const float left = flat_distance(me.position, goal.position); left < nearest_ - worthwhile) {
    nearest_ = left;
    misses_ = std::min(misses_, end_ == End::short_of_goal ? 1 : 0);
  }
  if (flat_distance(me.position, last_setback_) > clear) {
    setbacks_ = 0;
  }
  trail_.advance_to(me.position, 4.0F);
  roams_ = roams_ && std::max(trail_.metres_left(), flat_distance(me.position, goal.position)) >
                         goal.reach + clear;
}

/// How far the goal has moved since the plan, as a share of its distance.
float Wayfinder::drift(const Traveller& me, const Goal& goal) const {
  return static_cast<float>(glm::distance(planned_for_, goal.position)) /
         std::max(flat_distance(me.position, goal.position), 5.0F);
}

bool Wayfinder::is_stale(const Traveller& me, const Goal& goal) const {
  float lead = end_ == End::short_of_goal ? end_slack_ : me.build.half_length / 2.0F;
  lead = end_ == End::horizon ? 10.0F + 4.0F * me.speed() : lead;
  const float lost = 3.0F + 2.5F * me.build.turning_radius;
  return trail_.empty() || drift(me, goal) > 0.15F || trail_.metres_left() < lead ||
         glm::distance(trail_.at(0.0F).position, me.position) > lost;
}

void Wayfinder::begin(const Traveller& me, const Goal& goal, Surroundings& around) {
  constexpr float last_leg_lead = 80.0F;  // Metres.
  const std::optional<float> blocked = std::exchange(blocked_at_, std::nullopt);
  // For a goal beyond the horizon, there is nothing to do but to wait.
  const bool cut_off = std::exchange(at_horizon_, false) &&
                       around.physics.has_sector(Sector::containing(from_above(goal.position)));
  halting_ = false;
  if (wants_plan_ || cut_off || is_stale(me, goal)) {
    plan(me, goal, around);
  } else if (blocked) {
    rest_end_ = end_;
    rejoin(Leg::detour, trail_, *blocked - trail_.metres_done(), me, goal, around);
  } else if (end_ == End::roadside &&
             (trail_.metres_left() < last_leg_lead || may_survey(goal, around))) {
    search_ground(Leg::last, me, goal, around);
  }
}

void Wayfinder::plan(const Traveller& me, const Goal& goal, Surroundings& around) {
  const float left = flat_distance(me.position, goal.position);
  if (drift(me, goal) > 0.15F) {
    snags_.clear();
    nearest_ = left;
    misses_ = 0;
    clings_to_roads_ = clings_to_roads_ && trail_.metres_left() > 2.0F * left;
  } else if (!wants_plan_ && end_ == End::goal && trail_.metres_left() < 2.0F) {
    ++misses_;  // The trail has run out, and yet it has not arrived.
  }
  planned_for_ = goal.position;
  wants_plan_ = false;
  if (clings_to_roads_ && misses_ < 2 && may_survey(goal, around)) {
    halting_ = true;
    wants_plan_ = std::abs(me.speed()) > 3.0F;
    if (!wants_plan_) {
      search_ground(Leg::survey, me, goal, around);
    }
    return;
  }
  if (std::exchange(shuns_roads_, false) || !takes_roads(me, goal) || misses_ > 1 ||
      (!clings_to_roads_ && left < (goal.chase ? 30.0F : 15.0F))) {
    search_ground(Leg::whole, me, goal, around);
    return;
  }
  around.work += cost_of_finding_lanes;
  const Feeler feeler = planning_feeler(me, around);
  const bool cramped = me.build.turning_radius > 0.0F &&
                       !feeler.has_room_to_turn(me.position, heading_of(me.facing()));
  const float turn_round = (20.0F + 1.5F * std::abs(me.speed())) * (1.0F + me.build.turning_radius);
  const float off_road_cost = goal.chase ? 4.0F : 6.0F;
  lanes_.emplace(around.roads,
                 LaneQuest{.start = me.position,
                           .facing = me.facing(),
                           .moving = me.speed() > standstill,
                           .goal = goal.position,
                           .any_level = !feeler.ground(goal.position, level_reach),
                           .turning_radius = me.build.turning_radius,
                           .turn_round = turn_round * (cramped ? 3.0F : 1.0F),
                           .off_road_cost = off_road_cost * (clings_to_roads_ ? 30.0F : 1.0F),
                           .confined_to = feeler.knows(from_above(goal.position)) ? &around.physics
                                                                                  : nullptr});
}

void Wayfinder::search_ground(Leg leg, const Traveller& me, const Goal& goal,
                              Surroundings& around) {
  const Feeler feeler = planning_feeler(me, around);
  const bool onward = leg == Leg::last;
  const std::optional<Foothold> start =
      feeler.ground(onward ? trail_.at(trail_.metres_left()).position : me.position, 1.7F);
  if (!start) {  // It is in the air, or the sector is not active yet.
    resting_ = 30;
    if (!onward) {
      note_setback();
    }
    return;
  }
  // After a failure it tries with less room to spare, then for longer, then in finer steps.
  const bool wary = misses_ == 0 && setbacks_ % 3 != 2;
  const float swing = 0.6F * std::max(0.0F, me.build.half_length - 2.5F);  // Of a long body.
  const float margin = me.build.walks() ? 0.15F : 0.7F + swing;
  leg_ = leg;
  GroundQuest quest{
      .start = *start,
      .facing = onward ? trail_.heading_at(trail_.metres_left()) : heading_of(me.facing()),
      .goal = goal.position,
      .any_level = me.build.gait == Build::Gait::hull || !feeler.ground(goal.position, level_reach),
      .within = goal.ram ? 0.0F : goal.reach - std::min(0.4F * goal.reach, 2.0F),
      .margin = wary ? margin : margin / 4.0F,
      .fine = misses_ == 2,
      .most_steps = misses_ == 1 ? 30'000 : 6000,
      .snags = snags_};
  if (leg == Leg::survey) {
    constexpr double survey_reach = 1000.0;  // Metres.
    around.work += cost_of_finding_lanes;
    quest.lanes.emplace(around.roads, from_above(goal.position), survey_reach);
    quest.roams = around.may_roam;
    quest.most_steps = 100'000;
  }
  ground_.emplace(std::move(quest));
}

/// Heads for the first place on `way`, past `metres`, that has room to line up in.
void Wayfinder::rejoin(Leg leg, const Trail& way, float metres, const Traveller& me,
                       const Goal& goal, Surroundings& around) {
  constexpr float furthest = 80.0F;  // Metres.
  const Feeler feeler = planning_feeler(me, around);
  const float room = 2.0F + 3.0F * me.build.half_length;
  float clear_from = metres;
  while (metres < std::min(clear_from + 2.0F * room, furthest)) {
    const DVec3 from = way.at(metres).planned;
    metres += 2.0F;
    if (feeler.sweep(from, way.at(metres).planned, 0.0F)) {
      clear_from = metres + me.build.half_length;
    }
  }
  if (clear_from + room > way.metres_left()) {
    search_ground(Leg::whole, me, goal, around);
    return;
  }
  Trail rest;
  rest.extend(way, clear_from + room);
  rest_of_way_ = std::move(rest);
  search_ground(leg, me, {.position = way.at(clear_from + room).planned, .reach = 0.5F}, around);
}

bool Wayfinder::take_lanes(Trail road, const Traveller& me, const Goal& goal,
                           Surroundings& around) {
  constexpr float beside_road = 5.0F;  // Metres.
  const bool cut_off = road.metres_left() >= LaneSearch::longest_trail;
  road.advance_to(me.position, fresh_reach);
  if (!cut_off && may_survey(goal, around) &&
      ends_on_another_terrace(road.empty() ? me.position : road.end(), goal, around.roads)) {
    clings_to_roads_ = wants_plan_ = true;
    return false;
  }
  if (road.metres_left() < 10.0F) {
    search_ground(Leg::whole, me, goal, around);
    return false;
  }
  const bool arrives =
      flat_distance(road.at(road.metres_left()).position, goal.position) < goal.reach - 0.5F;
  rest_end_ = arrives && !goal.ram ? End::goal : End::roadside;
  rest_end_ = cut_off ? End::horizon : rest_end_;
  const Feeler feeler = planning_feeler(me, around);
  const std::optional<Foothold> here = feeler.ground(me.position, 1.7F);
  const DVec3 nearest = road.at(0.0F).position;
  const double aside = glm::distance(nearest, me.position);
  if (aside > beside_road ||
      (aside > 1.5 && (setbacks_ > 0 || (here && !feeler.is_straight(*here, nearest, 0.0F))))) {
    rejoin(Leg::access, road, 0.0F, me, goal, around);
    return false;
  }
  trail_ = std::move(road);
  end_ = rest_end_;
  return true;
}

bool Wayfinder::take_ground(const GroundSearch& search, const Traveller& me, const Goal& goal) {
  using Outcome = GroundSearch::Outcome;
  const bool rejoins = leg_ == Leg::access || leg_ == Leg::detour;
  if (rejoins && search.outcome() != Outcome::reached) {
    note_setback();
    shuns_roads_ = true;
    resting_ = 45;
    return false;
  }
  if (search.outcome() == Outcome::fell_short) {
    ++misses_;
    if (takes_roads(me, goal) && !std::exchange(clings_to_roads_, true)) {
      wants_plan_ = true;
      misses_ = 0;
      return false;
    }
    // Coming only a little nearer is not worth the shunting.
    const float gain = flat_distance(me.position, goal.position) -
                       flat_distance(search.way().end(), goal.position);
    if (leg_ != Leg::last && gain < 1.5F * me.build.turning_radius &&
        flat_distance(search.way().end(), goal.position) > goal.reach) {
      trail_ = {};
      return true;
    }
  }
  if (leg_ != Leg::last) {
    trail_ = {};
  }
  trail_.extend(search.way(), -1.0F);
  roams_ = roams_ || search.roams();
  if (rejoins) {
    trail_.extend(std::exchange(rest_of_way_, {}), 0.0F);
    end_ = rest_end_;
  } else if (search.outcome() == Outcome::fell_short) {
    end_ = End::short_of_goal;
    end_slack_ = std::max(me.build.turning_radius, 0.5F);
  } else if (search.outcome() == Outcome::met_horizon) {
    end_ = End::horizon;
    resting_ = 60;
  } else {
    end_ = End::goal;
  }
  trail_.advance_to(me.position, leg_ == Leg::last ? 0.0F : fresh_reach);
  return true;
}

bool Wayfinder::update(const Traveller& me, const Goal& goal, Surroundings& around, int allowance) {
  constexpr int least_pause = 12;  // Ticks.
  note_progress(me, goal);
  if (searching() && drift(me, goal) > 0.6F) {
    lanes_.reset();
    ground_.reset();
  }
  resting_ = std::max(0, resting_ - 1);
  if (!searching() && resting_ == 0 && around.work < allowance && !has_given_up()) {
    begin(me, goal, around);
  }
  bool changed = false;
  const Feeler feeler = planning_feeler(me, around);
  while (searching() && around.work++ < allowance) {
    resting_ = least_pause;
    if (lanes_ && lanes_->advance(around.roads)) {
      Trail road = lanes_->trail(around.roads);
      lanes_.reset();
      changed |= take_lanes(std::move(road), me, goal, around);
    } else if (ground_) {
      const int before = around.work;
      if (ground_->advance(feeler)) {
        changed |= take_ground(*ground_, me, goal);
        ground_.reset();
        halting_ = false;
      }
      around.work -= around.work > before ? 1 : 0;  // The feeler has counted this step too.
    }
  }
  return changed;
}

}  // namespace sprawl::navigation
