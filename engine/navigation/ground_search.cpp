#include "navigation/ground_search.hpp"

#include <algorithm>

namespace sprawl::navigation {
namespace {

constexpr float greed = 1.6F;          ///< The weight of the distance that is left.
constexpr double storey = 2.2;         ///< Metres. Surfaces that are further apart are two levels.
constexpr float fine_reach = 20.0F;    ///< Metres from either end.
constexpr float climbing_cost = 2.0F;  ///< Metres of detour that are worth a metre up or down.
constexpr float swimming_cost = 3.0F;  ///< Added for each metre in the wrong element.

}  // namespace

GroundSearch::GroundSearch(const GroundQuest& quest) : quest_(quest) {
  nodes_.push_back({.at = quest.start, .heading = quest.facing, .beeline = true});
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

void GroundSearch::offer(int parent, const DVec2& to, bool beeline, const Build& build) {
  const Node& from = nodes_[parent];
  if (!beeline && visited(to, from.at.position.y)) {
    return;
  }
  const DVec3 place = at_height(to, from.at.position.y);
  const float turn = 1.0F - glm::dot(from.heading, heading_of(place - from.at.position));
  const float cost = from.cost + flat_distance(from.at.position, place) +
                     turn * std::max(build.turning_radius, 0.3F);
  // The straight line comes first, for as long as it lasts.
  open_.push(
      {beeline ? 0.0F : cost + greed * shortfall(place), offered_++, cost, parent, to, beeline});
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

void GroundSearch::take_step(const Feeler& feeler) {
  while (!open_.empty() && !open_.top().beeline &&
         visited(open_.top().to, nodes_[open_.top().parent].at.position.y)) {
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
  const std::optional<Foothold> end = feeler.step(from, step.to, quest_.margin);
  if (!end || (!step.beeline && visited(step.to, end->position.y))) {
    return;
  }
  const Vec3 move(end->position - from.position);
  const bool wrong = end->afloat != (feeler.build().gait == Build::Gait::hull);
  const float toil = climbing_cost * move.y * move.y / std::max(glm::length(move), 0.1F) +
                     (wrong ? swimming_cost * glm::length(move) : 0.0F);
  const auto index = static_cast<int>(nodes_.size());
  int& latest = cells_.try_emplace(cell_of(step.to), -1).first->second;
  nodes_.push_back({*end, heading_of(move), step.cost + toil, step.parent,
                    std::exchange(latest, index), step.beeline});
  const float left = shortfall(end->position);
  nearest_ = left < shortfall(nodes_[nearest_].at.position) ? index : nearest_;
  if (left <= std::max(quest_.within, 0.1F)) {
    finish(index, Outcome::reached);
  } else {
    expand(index, feeler.build());
  }
}

void GroundSearch::finish(int last, Outcome outcome) {
  outcome_ = outcome;
  for (; last >= 0; last = nodes_[last].parent) {
    chain_.push_back(last);
  }
  way_.push_back(quest_.start.position);
}

/// Adds the next corner: the furthest of a few nodes ahead to which there is a straight way.
void GroundSearch::straighten(const Feeler& feeler) {
  constexpr std::size_t longest_skip = 16;
  const Node& from = nodes_[chain_.back()];
  const auto ahead = [&](std::size_t count) -> const Node& {
    return nodes_[chain_[chain_.size() - 1 - count]];
  };
  std::size_t skip = std::min(longest_skip, chain_.size() - 1);
  const bool straight =
      std::ranges::all_of(chain_.end() - static_cast<std::ptrdiff_t>(skip) - 1, chain_.end(),
                          [&](int node) { return nodes_[node].beeline; });
  while (!straight && skip > 1 &&
         !feeler.is_straight(from.at, ahead(skip).at.position, quest_.margin)) {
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
    way_.push_back(between);
  }
  way_.push_back(end);
  chain_.resize(chain_.size() - skip);
}

bool GroundSearch::advance(const Feeler& feeler) {
  if (spacing_ == 0.0) {
    spacing_ = feeler.build().walks() ? 1.0 : 1.5;
    cells_.emplace(cell_of(from_above(quest_.start.position)), 0);
    expand(0, feeler.build());
  }
  if (chain_.empty()) {
    take_step(feeler);
  } else if (chain_.size() > 1) {
    straighten(feeler);
  }
  return chain_.size() == 1;
}

}  // namespace sprawl::navigation
