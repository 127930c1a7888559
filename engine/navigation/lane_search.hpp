// Finds the lanes that lead nearest to a goal, a few in each tick. The goal need not be on a road,
// nor in an active sector.
#pragma once

#include <queue>
#include <unordered_set>

#include "navigation/trail.hpp"
#include "physics/physics_world.hpp"
#include "world/road_graph.hpp"

namespace sprawl::navigation {

struct LaneQuest {
  DVec3 start{};
  Vec3 facing{};
  bool moving = false;  ///< If so, it may be in a junction, where no lane is found.
  DVec3 goal{};
  bool any_level = false;
  float turning_radius = 4.5F;  ///< Metres. Lanes that bend much more sharply are avoided.
  float turn_round = 40.0F;     ///< Metres of road that are worth driving to avoid turning round.
  float off_road_cost =
      4.0F;  ///< Metres of road that are worth driving to avoid one across country.
  const PhysicsWorld* confined_to = nullptr;  ///< If there is one, it keeps to its sectors.
};

class LaneSearch {
 public:
  static constexpr float longest_trail = 1500.0F;  ///< Metres.

  LaneSearch(RoadGraph& roads, const LaneQuest& quest);

  /// Visits a few more lanes, and says whether it has finished.
  bool advance(RoadGraph& roads);
  /// It is cut off after `longest_trail`. Empty if the roads are of no help.
  [[nodiscard]] Trail trail(RoadGraph& roads) const;

 private:
  struct Visit {
    LaneId lane;
    float start = 0.0F;  ///< Metres along it.
    float cost = 0.0F;   ///< Up to there.
    int parent = -1;
  };
  using Entry = std::pair<float, int>;

  [[nodiscard]] float gap_to_goal(const DVec3& position) const;
  void offer(const Visit& visit, const DVec3& position);
  void visit_next(RoadGraph& roads);

  LaneQuest quest_;
  std::vector<Visit> visits_;
  std::unordered_set<StableId> seen_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  float best_cost_;
  int best_ = -1;
  float best_end_ = 0.0F;  ///< Metres along the best lane at which to leave it.
};

}  // namespace sprawl::navigation
