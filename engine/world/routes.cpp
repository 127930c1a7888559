#include "world/routes.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace sprawl {
namespace {

/// Visits lanes from a start in order of time taken, or of that plus an estimate of what is left.
class Search {
 public:
  struct Visit {
    LaneId lane;
    DVec2 end{};
    bool on_road = false;
    float seconds = 0.0F;  ///< To reach the lane's end.
    int parent = -1;
    std::vector<int> entered_from;
  };

  Search(RoadGraph& graph, LaneId from, const RouteSettings& settings,
         std::optional<DVec2> goal = {})
      : graph_(graph), settings_(settings), goal_(goal) {
    reach(from, -1);
  }

  /// The next visit, which `expand` may follow; -1 when there are no more.
  int next() {
    if (open_.empty()) {
      return -1;
    }
    const int visit = open_.top().second;
    open_.pop();
    return visit;
  }

  void expand(int visit) {
    const std::optional<LaneView> lane = graph_.lane(visits_[visit].lane);
    for (const LaneId onward : lane ? lane->next() : std::span<const LaneId>()) {
      reach(onward, visit);
    }
  }

  [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }

  [[nodiscard]] Route route_to(int visit) const {
    Route route;
    for (; visit >= 0; visit = visits_[visit].parent) {
      route.push_back(visits_[visit].lane);
    }
    std::ranges::reverse(route);
    return route;
  }

  /// The visits from which the start was reached again.
  [[nodiscard]] std::vector<int> leading_back() const {
    std::vector<bool> seen(visits_.size());
    std::vector<int> found(visits_.empty() ? 0 : 1, 0);
    for (std::size_t index = 0; index < found.size(); ++index) {
      for (const int earlier : visits_[found[index]].entered_from) {
        if (earlier != 0 && !seen[earlier]) {
          seen[earlier] = true;
          found.push_back(earlier);
        }
      }
    }
    return found;
  }

 private:
  /// A lane costs the same however it is entered, so the first way to it is the quickest.
  void reach(LaneId id, int parent) {
    constexpr float top_speed = 40.0F;  // Metres a second; keeps the estimate below the truth.
    if (const auto known = index_.find(id.key); known != index_.end()) {
      visits_[known->second].entered_from.push_back(parent);
      return;
    }
    const std::optional<LaneView> found = graph_.lane(id);
    if (!found || (parent >= 0 && found->tightest_radius() < settings_.turning_radius)) {
      return;
    }
    const LaneView& lane = *found;
    float seconds = lane->length / std::min(lane->speed_limit, top_speed);
    seconds *= lane->road_class == RoadClass::service ? settings_.service_road_cost : 1.0F;
    seconds += lane->kind == LaneKind::junction ? settings_.junction_seconds : 0.0F;
    seconds += parent >= 0 ? visits_[parent].seconds : 0.0F;
    const DVec2 end = from_above(lane.point(lane.point_count() - 1));
    const auto visit = static_cast<int>(visits_.size());
    index_.emplace(id.key, visit);
    visits_.push_back({id, end, lane->kind == LaneKind::road, seconds, parent,
                       parent >= 0 ? std::vector{parent} : std::vector<int>{}});
    const float left = goal_ ? static_cast<float>(glm::distance(end, *goal_)) / top_speed : 0.0F;
    open_.emplace(seconds + left, visit);
  }

  using Entry = std::pair<float, int>;

  RoadGraph& graph_;
  RouteSettings settings_;
  std::optional<DVec2> goal_;
  std::vector<Visit> visits_;
  std::unordered_map<StableId, int> index_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

struct Leg {
  Route route;
  double reach = 0.0;  ///< Metres in a straight line; zero if there is no way back.
};

Leg plan_leg(RoadGraph& graph, LaneId from, Random& random, const RouteSettings& settings) {
  constexpr double enough_reach = 600.0;  // Metres.
  Search search(graph, from, settings);
  const auto distance = [&](int visit) {
    return glm::distance(search.visits()[visit].end, search.visits()[0].end);
  };
  std::vector<int> ends;
  double reach = 0.0;
  // The search widens only where the neighbourhood has no large loop.
  int visit = search.next();
  for (std::size_t budget = 2500; visit >= 0 && reach < enough_reach && budget <= 40'000;
       budget *= 2) {
    for (; visit >= 0 && search.visits().size() < budget; visit = search.next()) {
      search.expand(visit);
    }
    ends = search.leading_back();
    std::erase_if(ends, [&](int end) { return end == 0 || !search.visits()[end].on_road; });
    for (const int end : ends) {
      reach = std::max(reach, distance(end));
    }
  }
  if (ends.empty()) {
    const auto last = std::ranges::max_element(search.visits(), {}, &Search::Visit::seconds);
    return {search.visits().empty()
                ? Route{from}
                : search.route_to(static_cast<int>(last - search.visits().begin()))};
  }
  std::erase_if(ends, [&](int end) { return distance(end) < std::min(0.75 * reach, 1000.0); });
  return {search.route_to(random.pick(ends)), reach};
}

/// Favours tiles by how much road and how many buildings they hold, to the power `choosiness`.
Tile pick_busy_tile(const WorldManifest& world, double choosiness, Random& random) {
  std::vector<double> totals;
  double total = 0.0;
  for (const TileSummary& tile : world.tiles) {
    const double roads = tile.main_lane_metres + 0.25 * tile.lane_metres;
    totals.push_back(total += std::pow(roads * std::sqrt(tile.buildings + 1.0), choosiness));
  }
  const auto picked = std::ranges::upper_bound(totals, total * random.unit());
  return world.info.tiles.at(picked == totals.end() ? 0
                                                    : static_cast<int>(picked - totals.begin()));
}

/// The metres along a lane at which it passes close by a point, if it does after `start`.
std::optional<float> passes(const LaneView& lane, float start, const DVec3& point) {
  constexpr float reach = 4.5F;     // Metres; takes in the next lane, and no bridge.
  constexpr float overhang = 0.5F;  // Metres. Less would leave gaps on the outside of bends.
  float along = 0.0F;
  for (std::size_t index = 1; index < lane.point_count(); ++index) {
    const Vec3 stretch = lane.point(index) - lane.point(index - 1);
    const Vec3 way = point - lane.point(index - 1);
    const float length = glm::length(stretch);
    const float ahead = glm::dot(way, stretch) / std::max(length, 1e-3F);
    if (ahead >= -overhang && ahead <= length + overhang && along + ahead >= start - overhang &&
        glm::dot(way, way) - ahead * ahead <= reach * reach) {
      return std::clamp(along + ahead, std::min(start, lane->length), lane->length);
    }
    along += length;
  }
  return std::nullopt;
}

}  // namespace

std::optional<LanePlace> road_near(RoadGraph& graph, const DVec3& point, const Vec3& facing,
                                   double radius) {
  constexpr double tallest_interchange = 25.0;  // Metres.
  constexpr double beside = 10.0;
  return graph.nearest(from_above(point), radius).and_then([&](const LanePlace& below) {
    const auto is_level = [&](const LanePlace& place) {
      return std::abs(place.position.y - point.y) < tallest_interchange;
    };
    // A deep tunnel may run right under a street.
    const bool level =
        is_level(below) || graph.nearest(point, facing, beside).transform(is_level).value_or(false);
    return graph.nearest(level ? point : at_height(from_above(point), below.position.y), facing,
                         radius);
  });
}

Passage find_passage(RoadGraph& graph, LaneId from, float start, const DVec3& point,
                     const RouteSettings& settings) {
  constexpr double search_radius = 300.0;  // Metres.
  constexpr float detour_seconds = 12.0F;
  constexpr int spare_visits = 500;
  const std::optional<LanePlace> goal = road_near(graph, point, Vec3(), search_radius);
  if (!goal) {
    return {};
  }
  const auto end_on = [&](LaneId id, float least) {
    return graph.lane(id).and_then(
        [&](const LaneView& lane) { return passes(lane, least, goal->position); });
  };
  const std::optional<float> behind = end_on(from, 0.0F);
  Search search(graph, from, settings, from_above(goal->position));
  Passage beside;  // In another lane, from which the next turn may be out of reach.
  float deadline = std::numeric_limits<float>::max();
  for (int visit = search.next(), spare = 0; visit >= 0 && spare < spare_visits;
       visit = search.next()) {
    const LaneId lane = search.visits()[visit].lane;
    const float seconds = search.visits()[visit].seconds;
    if (const auto end = end_on(lane, visit == 0 ? start : 0.0F); end && seconds <= deadline) {
      if (lane == goal->lane) {
        return {search.route_to(visit), *end};
      }
      if (beside.lanes.empty()) {
        beside = {search.route_to(visit), *end};
        deadline = seconds + detour_seconds;
      }
    }
    spare += beside.lanes.empty() ? 0 : 1;
    search.expand(visit);
    if (behind && beside.lanes.empty() && !search.visits().front().entered_from.empty()) {
      Route loop = search.route_to(visit);
      loop.push_back(from);
      return {std::move(loop), *behind};
    }
  }
  return beside;
}

Route find_route(RoadGraph& graph, LaneId from, LaneId to, const RouteSettings& settings) {
  const std::optional<LaneView> goal = graph.lane(to);
  if (!goal) {
    return {};
  }
  Search search(graph, from, settings, from_above(goal->point(goal->point_count() - 1)));
  for (int visit = search.next(); visit >= 0; visit = search.next()) {
    if (search.visits()[visit].lane == to) {
      return search.route_to(visit);
    }
    search.expand(visit);
  }
  return {};
}

Route tour_leg(RoadGraph& graph, LaneId from, Random& random, const RouteSettings& settings) {
  return plan_leg(graph, from, random, settings).route;
}

std::optional<LanePlace> pick_start(RoadGraph& graph, const WorldManifest& world, Random& random,
                                    const RouteSettings& settings) {
  constexpr int attempts = 40;
  constexpr double good_reach = 500.0;  // Metres.
  constexpr float run_up = 30.0F;       // Metres of lane to start on.
  std::optional<LanePlace> best;
  double best_reach = -1.0;
  for (int attempt = 0; attempt < attempts && best_reach < good_reach; ++attempt) {
    const double choosiness = attempt < attempts / 4 ? 6.0 : 1.5;
    std::vector<LaneView> lanes = graph.lanes_in(pick_busy_tile(world, choosiness, random));
    const auto prefer = [&](const auto& wanted) {
      if (std::ranges::any_of(lanes, wanted)) {
        std::erase_if(lanes, std::not_fn(wanted));
      }
    };
    std::erase_if(lanes, [](const LaneView& lane) { return lane->kind != LaneKind::road; });
    prefer([](const LaneView& lane) { return lane->length > run_up; });
    prefer([&](const LaneView& lane) {
      return attempt >= attempts / 2 ||
             (lane->road_class > RoadClass::motorway && lane->road_class <= RoadClass::tertiary);
    });
    if (lanes.empty()) {
      continue;
    }
    const LaneView lane = random.pick(lanes);
    if (const double reach = plan_leg(graph, lane.id(), random, settings).reach;
        reach > best_reach) {
      const float along = std::min(lane->length / 2.0F, run_up / 3.0F);
      best = LanePlace{lane.id(), along, lane.position_at(along), lane.direction_at(along)};
      best_reach = reach;
    }
  }
  return best;
}

}  // namespace sprawl
