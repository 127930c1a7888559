#include "navigation/lane_search.hpp"

#include <algorithm>

#include "navigation/feeler.hpp"

namespace sprawl::navigation {
namespace {

constexpr double access_reach = 200.0;  ///< Metres from the start within which a road is sought.
constexpr std::size_t most_visits = 60'000;
constexpr float junction_width = 14.0F;  ///< Metres.
constexpr float junction_cost = 8.0F;    ///< Metres.

/// For each metre. It is at least one, so that a straight line never promises too much.
float cost_of(const LaneView& lane) {
  constexpr float main_road_speed = 17.0F;  // Metres a second.
  return std::clamp(main_road_speed / lane->speed_limit, 1.0F, 1.6F) *
         (lane->road_class == RoadClass::service ? 1.5F : 1.0F);
}

}  // namespace

LaneSearch::LaneSearch(RoadGraph& roads, const LaneQuest& quest)
    : quest_(quest), best_cost_(quest.off_road_cost * gap_to_goal(quest.start)) {
  const float goal_ahead = glm::dot(heading_of(quest.facing), heading_of(quest.goal - quest.start));
  best_cost_ += quest.turn_round * (1.0F - goal_ahead) / 2.0F;
  const auto enter = [&](const DVec3& near, const Vec3& facing) {
    const std::optional<LanePlace> place = roads.nearest(near, facing, access_reach);
    if (place && !std::ranges::contains(visits_, place->lane, &Visit::lane)) {
      const float turn = (1.0F - glm::dot(place->direction, quest.facing)) / 2.0F;
      const auto access = static_cast<float>(glm::distance(place->position, near));
      offer({place->lane, place->along, access * quest.off_road_cost + turn * quest.turn_round},
            place->position);
    }
  };
  enter(quest.start, quest.facing);
  enter(quest.start, -quest.facing);
  if (quest.moving) {
    enter(quest.start - DVec3(quest.facing * junction_width), quest.facing);
  }
}

float LaneSearch::gap_to_goal(const DVec3& position) const {
  const float flat = flat_distance(position, quest_.goal);
  const auto climb = static_cast<float>(std::abs(position.y - quest_.goal.y));
  return flat + (quest_.any_level ? 0.0F : 8.0F * std::max(0.0F, climb - 1.0F - 0.12F * flat));
}

void LaneSearch::offer(const Visit& visit, const DVec3& position) {
  open_.emplace(visit.cost + flat_distance(position, quest_.goal),
                static_cast<int>(visits_.size()));
  visits_.push_back(visit);
}

void LaneSearch::visit_next(RoadGraph& roads) {
  const int index = open_.top().second;
  const Visit visit = visits_[index];
  open_.pop();
  // A first lane may be entered again from its start, for a goal that lies behind.
  if (visit.parent >= 0 && !seen_.insert(visit.lane.key).second) {
    return;
  }
  const std::optional<LaneView> found = roads.lane(visit.lane);
  if (!found) {
    return;
  }
  const LaneView& lane = *found;
  const float rate = cost_of(lane);
  float along = 0.0F;
  for (std::size_t point = 1; point < lane.point_count(); ++point) {
    const DVec3 from = lane.point(point - 1);
    const Vec3 stretch = lane.point(point) - from;
    const float length = std::max(glm::length(stretch), 1e-3F);
    if (along + length >= visit.start) {
      if (quest_.confined_to != nullptr &&
          !quest_.confined_to->has_sector(Sector::containing(from_above(lane.point(point))))) {
        return;
      }
      const float abreast = glm::dot(Vec2(from_above(quest_.goal - from)), heading_of(stretch));
      const float end = std::min(std::max({abreast, visit.start - along, 0.0F}), length);
      const float cost = visit.cost + rate * (along + end - visit.start) +
                         quest_.off_road_cost * gap_to_goal(from + DVec3(stretch * (end / length)));
      if (cost < best_cost_) {
        std::tie(best_cost_, best_, best_end_) = std::tuple(cost, index, along + end);
      }
    }
    along += length;
  }
  float cost = visit.cost + rate * (lane->length - visit.start);
  if (lane->kind == LaneKind::junction) {
    // A bend that is too tight takes some shunting, and may still be the only way.
    cost += junction_cost + (lane.tightest_radius() < 0.9F * quest_.turning_radius
                                 ? 10.0F * quest_.turning_radius
                                 : 0.0F);
  }
  for (const LaneId next : lane.next()) {
    if (!seen_.contains(next.key)) {
      offer({next, 0.0F, cost, index}, lane.point(lane.point_count() - 1));
    }
  }
}

bool LaneSearch::advance(RoadGraph& roads) {
  constexpr int lanes_a_call = 4;  // About as much work as a step across country.
  for (int count = 0; count < lanes_a_call; ++count) {
    if (open_.empty() || open_.top().first >= best_cost_ || visits_.size() > most_visits) {
      return true;
    }
    visit_next(roads);
  }
  return false;
}

Trail LaneSearch::trail(RoadGraph& roads) const {
  std::vector<int> chain;
  for (int visit = best_; visit >= 0; visit = visits_[visit].parent) {
    chain.push_back(visit);
  }
  Trail trail;
  for (; !chain.empty() && trail.metres_left() < longest_trail; chain.pop_back()) {
    const Visit& visit = visits_[chain.back()];
    const std::optional<LaneView> found = roads.lane(visit.lane);
    if (!found) {
      break;
    }
    const LaneView& lane = *found;
    const float end = chain.size() == 1 ? best_end_ : lane->length;
    trail.extend(lane.position_at(visit.start), lane->speed_limit);
    float along = 0.0F;
    for (std::size_t point = 1; point < lane.point_count(); ++point) {
      along += static_cast<float>(glm::distance(lane.point(point - 1), lane.point(point)));
      if (along > visit.start && along < end) {
        trail.extend(lane.point(point), lane->speed_limit);
      }
    }
    trail.extend(lane.position_at(end), lane->speed_limit);
  }
  return trail;
}

}  // namespace sprawl::navigation
