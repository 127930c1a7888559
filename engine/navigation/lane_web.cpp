#include "navigation/lane_web.hpp"

#include <algorithm>

namespace sprawl::navigation {
namespace {

constexpr double stride = 3.0;  ///< Metres between knots, at most.

std::uint64_t cell_of(const DVec2& place) {
  const IVec2 cell(glm::floor(place / (2.0 * stride)));
  return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U |
         static_cast<std::uint32_t>(cell.y);
}

}  // namespace

LaneWeb::LaneWeb(RoadGraph& roads, const DVec2& centre, double reach) {
  const Tile first = Tile::containing(centre - reach);
  const Tile last = Tile::containing(centre + reach);
  for (int z = first.z; z <= last.z; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      for (LaneView& lane : roads.lanes_in({x, z})) {
        if (lane->for_vehicles() && glm::distance(from_above(lane.point(0)), centre) < reach) {
          waiting_.push_back(std::move(lane));
        }
      }
    }
  }
}

bool LaneWeb::grow() {
  constexpr int lanes_a_call = 2;  // About as much work as a step across country.
  for (int count = 0; count < lanes_a_call && !waiting_.empty(); ++count) {
    add(waiting_.back());
    waiting_.pop_back();
  }
  return !waiting_.empty();
}

void LaneWeb::add(const LaneView& lane) {
  const int parts = std::max(1, static_cast<int>(std::ceil(lane->length / stride)));
  int last = start_of(lane->key, lane.point(0), lane->speed_limit);
  for (int part = 1; part <= parts; ++part) {
    const float along = lane->length * static_cast<float>(part) / static_cast<float>(parts);
    const int knot = add_knot(lane.position_at(along), lane->speed_limit);
    link(std::exchange(last, knot), knot);
  }
  for (const LaneId next : lane.next()) {
    link(last, start_of(next.key, lane.point(lane.point_count() - 1), lane->speed_limit));
  }
}

int LaneWeb::start_of(StableId lane, const DVec3& position, float speed_limit) {
  const auto [start, is_new] = starts_.try_emplace(lane);
  if (is_new) {
    start->second = add_knot(position, speed_limit);
  }
  return start->second;
}

int LaneWeb::add_knot(const DVec3& position, float speed_limit) {
  const auto knot = static_cast<int>(knots_.size());
  knots_.push_back({.position = position, .speed_limit = speed_limit});
  cells_[cell_of(from_above(position))].push_back(knot);
  return knot;
}

void LaneWeb::link(int from, int to) {
  knots_[from].links.push_back({to, false});
  knots_[to].links.push_back({from, true});
}

std::vector<int> LaneWeb::near(const DVec3& position) const {
  std::vector<int> found;
  for (const DVec2 corner : {DVec2(-1, -1), DVec2(1, -1), DVec2(-1, 1), DVec2(1, 1)}) {
    const auto cell = cells_.find(cell_of(from_above(position) + corner * stride));
    if (cell != cells_.end()) {
      std::ranges::copy_if(cell->second, std::back_inserter(found), [&](int knot) {
        return glm::distance(knots_[knot].position, position) < stride;
      });
    }
  }
  return found;
}

}  // namespace sprawl::navigation
