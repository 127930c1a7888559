// The vehicle lanes round a place as points that are linked both ways, so that a ground
// search can join them, leave them and turn round anywhere.
#pragma once

#include <unordered_map>
#include <vector>

#include "world/road_graph.hpp"

namespace sprawl::navigation {

class LaneWeb {
 public:
  struct Link {
    int to = 0;
    bool wrong_way = false;
  };
  struct Knot {
    DVec3 position{};
    float speed_limit = 0.0F;  ///< Metres a second.
    std::vector<Link> links;
  };

  /// For the lanes that begin within `reach` metres of `centre`.
  LaneWeb(RoadGraph& roads, const DVec2& centre, double reach);

  /// Takes in a few more lanes. False once it has them all.
  bool grow();

  [[nodiscard]] const std::vector<Knot>& knots() const { return knots_; }
  /// Those within a stride of a point, on its level.
  [[nodiscard]] std::vector<int> near(const DVec3& position) const;

 private:
  void add(const LaneView& lane);
  /// The knot at which a lane begins. It is made when first asked for.
  int start_of(StableId lane, const DVec3& position, float speed_limit);
  int add_knot(const DVec3& position, float speed_limit);
  void link(int from, int to);

  std::vector<LaneView> waiting_;
  std::unordered_map<StableId, int> starts_;
  std::vector<Knot> knots_;
  std::unordered_map<std::uint64_t, std::vector<int>> cells_;
};

}  // namespace sprawl::navigation
