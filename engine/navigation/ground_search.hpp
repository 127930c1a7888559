// Finds a way across country, a few steps in each tick. It is a weighted A* on a lattice that tests
// a step only when it takes it, and so follows the ground onto bridges and under them. Given the
// lanes, it runs along those too, either way, and crosses country only where that saves much.
#pragma once

#include <queue>
#include <unordered_map>

#include "navigation/feeler.hpp"
#include "navigation/lane_web.hpp"
#include "navigation/trail.hpp"

namespace sprawl::navigation {

struct GroundQuest {
  Foothold start;
  Vec2 facing{0.0F, -1.0F};
  DVec3 goal{};
  bool any_level = false;  ///< Whether the goal's height is of no account.
  float within = 0.0F;     ///< Metres from the goal at which the way may end.
  float margin = 0.0F;     ///< Metres to keep free on each side.
  bool fine = false;       ///< Otherwise the lattice is twice as wide far from both ends.
  int most_steps = 8000;
  std::vector<DVec3> snags;  ///< Where the traveller has been stuck. They are shunned.
  std::optional<LaneWeb> lanes;
  bool roams = false;  ///< Whether it may follow them out of the active sectors.
};

class GroundSearch {
 public:
  enum class Outcome : std::uint8_t {
    reached,
    fell_short,   ///< The way leads as near as it can.
    met_horizon,  ///< It leads to the edge of the active sectors, beyond which the goal lies.
  };

  explicit GroundSearch(GroundQuest quest);

  /// Does a little more, and says whether it has finished.
  bool advance(const Feeler& feeler);

  [[nodiscard]] Outcome outcome() const { return outcome_; }
  /// Whether the way leaves the active sectors.
  [[nodiscard]] bool roams() const { return roams_; }
  [[nodiscard]] const Trail& way() const { return way_; }

 private:
  struct Node {
    Foothold at;
    Vec2 heading{};
    float cost = 0.0F;
    int parent = -1;
    int same_cell = -1;  ///< The node before it in its cell, on another level.
    bool beeline = false;
    int knot = -1;  ///< Of the lanes, if it is one.
  };
  struct Step {
    float promise = 0.0F;
    int order = 0;
    float cost = 0.0F;
    int parent = 0;
    DVec2 to{};
    bool beeline = false;  ///< Straight for the goal, and so off the lattice.
    int knot = -1;

    bool operator<(const Step& other) const {
      return std::pair(promise, order) > std::pair(other.promise, other.order);
    }
  };

  [[nodiscard]] std::uint64_t cell_of(const DVec2& place) const;
  [[nodiscard]] bool visited(const DVec2& place, double height) const;
  [[nodiscard]] float shortfall(const DVec3& position) const;
  [[nodiscard]] bool is_spent(const Step& step) const;
  [[nodiscard]] int snags_between(const DVec3& from, const DVec3& to) const;
  [[nodiscard]] std::optional<Foothold> end_of(const Step& step, const Feeler& feeler) const;
  void offer(int parent, const DVec2& to, bool beeline, const Build& build);
  void offer_knot(int parent, int knot, float rate);
  void expand(int index, const Build& build);
  void expand_lanes(int index);
  void take_step(const Feeler& feeler);
  void finish(int last, Outcome outcome);
  void straighten(const Feeler& feeler);

  GroundQuest quest_;
  double spacing_ = 0.0;  ///< Metres; zero before the first step.
  std::vector<Node> nodes_;
  std::unordered_map<std::uint64_t, int> cells_;
  std::vector<bool> knots_seen_;
  std::priority_queue<Step> open_;
  int offered_ = 0;
  int steps_ = 0;
  int nearest_ = 0;
  bool roams_ = false;
  Outcome outcome_ = Outcome::fell_short;
  std::vector<int> chain_;  ///< The nodes of the way that are still to be straightened, last first.
  Trail way_;
};

}  // namespace sprawl::navigation
