#include "navigation/ground_search.hpp"

#include <algorithm>

namespace sprawl::navigation {
namespace {

constexpr float greed = 1.6F;          ///< The weight of the distance that is left.
constexpr double storey = 2.2;         ///< Metres. Surfaces that are further apart are two levels.
constexpr float fine_reach = 20.0F;    ///< Metres from either end.
constexpr float climbing_cost = 2.0F;  ///< Metres of detour that are worth a metre up or down.
constexpr float swimming_cost = 3.0F;  ///< Added for each metre in the wrong element.
constexpr float snag_cost = 40.0F;     ///< Metres, for each step beside one.

// With the lanes, these are metres along one.
constexpr float country_cost = 6.0F;    ///< For each metre off them.
constexpr float wrong_way_cost = 1.8F;  ///< For each metre against the traffic.
constexpr float turning_cost = 80.0F;   ///< For turning round.

}  // namespace

GroundSearch::GroundSearch(GroundQuest quest) : quest_(std::move(quest)) {
  nodes_.push_back({.at = quest_.start, .heading = quest_.facing, .beeline = !quest_.lanes});
}

std::uint64_t GroundSearch::cell_of(const DVec2& place) const {
  const IVec2 cell(glm::round((place - from_above(quest_.start.position)) / spacing_));
  return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U |
         static_cast<std::uint32_t>(cell.y);
}

bool GroundSearch::visited(const DVec2& place, double height) const {
  const auto found = cells_.find(cell_of(place));
  for (int node = found == cells_.end() ? -1 : found->second; node >= 0;
       node = nodes_[node].same_cell) {
    if (std::abs(nodes_[node].at.position.y - height) < storey) {
      return true;
    }
  }
  return false;
}

float GroundSearch::shortfall(const DVec3& position) const {
  const double climb = quest_.any_level ? 0.0 : std::abs(position.y - quest_.goal.y);
  const float flat = flat_distance(position, quest_.goal);
  return flat + std::max(0.0F, static_cast<float>(climb - storey) - 0.3F * flat);
}

bool GroundSearch::is_spent(const Step& step) const {
  return step.knot >= 0 ? knots_seen_[step.knot]
                        : !step.beeline && visited(step.to, nodes_[step.parent].at.position.y);
}

int GroundSearch::snags_between(const DVec3& from, const DVec3& to) const {
  const DVec3 way = to - from;
  return static_cast<int>(std::ranges::count_if(quest_.snags, [&](const DVec3& snag) {
    const double share = glm::dot(snag - from, way) / std::max(glm::dot(way, way), 1e-6);
    return share > 0.0 && glm::distance(from + way * std::min(share, 1.0), snag) < 1.5 * spacing_;
  }));
}

void GroundSearch::offer_knot(int parent, int knot, float rate) {
  if (!quest_.lanes || knots_seen_[knot]) {
    return;
  }
  const Node& from = nodes_[parent];
  const DVec3 place = quest_.lanes->knots()[knot].position;
  const float length = flat_distance(from.at.position, place);
  const float back = -glm::dot(from.heading, heading_of(place - from.at.position));
  const float cost = from.cost + rate * length +
                     (length > 0.3F ? turning_cost * std::clamp(0.5F + back, 0.0F, 1.0F) : 0.0F) +
                     snag_cost * static_cast<float>(snags_between(from.at.position, place));
  open_.push(
      {cost + greed * shortfall(place), offered_++, cost, parent, from_above(place), false, knot});
}

void GroundSearch::offer(int parent, const DVec2& to, bool beeline, const Build& build) {
  const Node& from = nodes_[parent];
  if (!beeline && visited(to, from.at.position.y)) {
    return;
  }
  const DVec3 place = at_height(to, from.at.position.y);
  const float turn = 1.0F - glm::dot(from.heading, heading_of(place - from.at.position));
  const float effort =
      flat_distance(from.at.position, place) + turn * std::max(build.turning_radius, 0.3F);
  const int snags = snags_between(from.at.position, place);
  const float cost = from.cost + effort * (quest_.lanes ? country_cost : 1.0F) +
                     snag_cost * static_cast<float>(snags);
  // The straight line comes first, for as long as it lasts.
  const float promise = beeline && snags == 0 ? 0.0F : cost + greed * shortfall(place);
  open_.push({promise, offered_++, cost, parent, to, beeline});
}

void GroundSearch::expand(int index, const Build& build) {
  const DVec3 position = nodes_[index].at.position;
  const DVec2 here = from_above(position);
  const DVec2 origin = from_above(quest_.start.position);
  const float left = flat_distance(position, quest_.goal);
  const bool fine =
      quest_.fine || std::min(left, flat_distance(position, quest_.start.position)) < fine_reach;
  const double stride = spacing_ * (fine ? 1.0 : 2.0);
  if (left > 0.05F && (nodes_[index].beeline || left < 2.0 * spacing_)) {
    offer(index, glm::mix(here, from_above(quest_.goal), std::min(1.0, stride / left)), true,
          build);
  }
  const DVec2 cell = glm::round((here - origin) / stride);
  for (int south = -1; south <= 1; ++south) {
    for (int east = -1; east <= 1; ++east) {
      if (east != 0 || south != 0) {
        offer(index, origin + (cell + DVec2(east, south)) * stride, false, build);
      }
    }
  }
}

void GroundSearch::expand_lanes(int index) {
  if (!quest_.lanes) {
    return;
  }
  if (const int knot = nodes_[index].knot; knot >= 0) {
    for (const LaneWeb::Link& link : quest_.lanes->knots()[knot].links) {
      offer_knot(index, link.to, link.wrong_way ? wrong_way_cost : 1.0F);
    }
  } else {
    for (const int near : quest_.lanes->near(nodes_[index].at.position)) {
      offer_knot(index, near, country_cost);
    }
  }
}

/// A lane is taken on trust, and the lookout deals with what stands on it.
std::optional<Foothold> GroundSearch::end_of(const Step& step, const Feeler& feeler) const {
  const Node& from = nodes_[step.parent];
  if (quest_.lanes && step.knot >= 0) {
    const DVec3 place = quest_.lanes->knots()[step.knot].position;
    const bool on_lane =
        from.knot >= 0 || (step.parent == 0 && flat_distance(from.at.position, place) < 1.7F);
    if ((!quest_.roams && !feeler.knows(step.to)) ||
        (!on_lane && !feeler.is_straight(from.at, place, 0.0F))) {
      return std::nullopt;
    }
    return Foothold{place, feeler.ground(place, 0.5F).value_or(Foothold()).normal};
  }
  const std::optional<Foothold> end = feeler.step(from.at, step.to, quest_.margin);
  return end && (step.beeline || !visited(step.to, end->position.y)) ? end : std::nullopt;
}

void GroundSearch::take_step(const Feeler& feeler) {
  while (!open_.empty() && is_spent(open_.top())) {
    open_.pop();
  }
  if (open_.empty() || ++steps_ > quest_.most_steps) {
    finish(nearest_, Outcome::fell_short);
    return;
  }
  const Step step = open_.top();
  open_.pop();
  if (!feeler.knows(step.to) && !feeler.knows(from_above(quest_.goal))) {
    finish(step.parent, Outcome::met_horizon);
    return;
  }
  const Foothold from = nodes_[step.parent].at;
  const std::optional<Foothold> end = end_of(step, feeler);
  if (!end) {
    return;
  }
  const Vec3 move(end->position - from.position);
  const bool wrong = end->afloat != (feeler.build().gait == Build::Gait::hull);
  const float toil = climbing_cost * move.y * move.y / std::max(glm::length(move), 0.1F) +
                     (wrong ? swimming_cost * glm::length(move) : 0.0F);
  const auto index = static_cast<int>(nodes_.size());
  const Vec2 heading = glm::length(move) > 0.3F ? heading_of(move) : nodes_[step.parent].heading;
  nodes_.push_back({*end, heading, step.cost + toil, step.parent, -1, step.beeline, step.knot});
  if (step.knot >= 0) {
    knots_seen_[step.knot] = true;
  } else {
    nodes_.back().same_cell =
        std::exchange(cells_.try_emplace(cell_of(step.to), -1).first->second, index);
  }
  const float left = shortfall(end->position);
  const bool known = feeler.knows(step.to);
  nearest_ = known && left < shortfall(nodes_[nearest_].at.position) ? index : nearest_;
  if (left <= std::max(quest_.within, 0.1F)) {
    finish(index, Outcome::reached);
    return;
  }
  if (known) {
    expand(index, feeler.build());
  }
  expand_lanes(index);
}

void GroundSearch::finish(int last, Outcome outcome) {
  outcome_ = outcome;
  for (; last >= 0; last = nodes_[last].parent) {
    chain_.push_back(last);
  }
  way_.extend(quest_.start.position);
}

/// Adds the next corner: the furthest of a few nodes ahead to which there is a straight way.
void GroundSearch::straighten(const Feeler& feeler) {
  constexpr std::size_t longest_skip = 16;
  const Node& from = nodes_[chain_.back()];
  const auto ahead = [&](std::size_t count) -> const Node& {
    return nodes_[chain_[chain_.size() - 1 - count]];
  };
  if (quest_.lanes && from.knot >= 0 && ahead(1).knot >= 0) {
    const LaneWeb::Knot& knot = quest_.lanes->knots()[ahead(1).knot];
    way_.extend(knot.position, knot.speed_limit);
    roams_ = roams_ || !feeler.knows(from_above(knot.position));
    chain_.pop_back();
    return;
  }
  std::size_t skip = 1;
  for (int knots = 0; skip < std::min(longest_skip, chain_.size() - 1) && knots < 2; ++skip) {
    knots += ahead(skip).knot >= 0 ? 1 : 0;  // It joins a lane at a slant.
  }
  const bool straight =
      std::ranges::all_of(chain_.end() - static_cast<std::ptrdiff_t>(skip) - 1, chain_.end(),
                          [&](int node) { return nodes_[node].beeline; });
  while (!straight && skip > 1 &&
         (snags_between(from.at.position, ahead(skip).at.position) > 0 ||
          !feeler.is_straight(from.at, ahead(skip).at.position, quest_.margin))) {
    skip = skip * 2 / 3;
  }
  // Points between keep the way on the ground.
  const DVec3 end = ahead(skip).at.position;
  const DVec3 start = from.at.position;
  double height = start.y;
  for (std::size_t count = 1; count < skip; ++count) {
    DVec3 between = glm::mix(start, end, static_cast<double>(count) / static_cast<double>(skip));
    between.y = height;
    const std::optional<Foothold> ground = feeler.ground(between, 2.2F);
    between.y = height = ground ? ground->position.y : ahead(count).at.position.y;
    way_.extend(between);
  }
  way_.extend(end);
  chain_.resize(chain_.size() - skip);
}

bool GroundSearch::advance(const Feeler& feeler) {
  if (quest_.lanes && quest_.lanes->grow()) {
    return false;
  }
  if (spacing_ == 0.0) {
    knots_seen_.resize(quest_.lanes ? quest_.lanes->knots().size() : 0);
    spacing_ = feeler.build().walks() ? 1.0 : 1.5;
    cells_.emplace(cell_of(from_above(quest_.start.position)), 0);
    expand(0, feeler.build());
    expand_lanes(0);
  }
  if (chain_.empty()) {
    take_step(feeler);
  } else if (chain_.size() > 1) {
    straighten(feeler);
  }
  return chain_.size() == 1;
}

}  // namespace sprawl::navigation
