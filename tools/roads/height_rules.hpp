// Rules on how far one sample may lie below another. They are taken one at a time, and one that
// contradicts the earlier ones is refused, so there are always heights that obey them all.
#pragma once

#include "roads/profile_graph.hpp"

namespace sprawl {

/// Raises samples as little as it takes for none to lie more than a link's `drop` below a
/// neighbour, starting from those in `changed`.
void raise_around(const ProfileGraph& graph, std::vector<float>& heights,
                  std::span<const int> changed, float ProfileGraph::Link::* drop);

class HeightRules {
 public:
  using Links = std::vector<std::vector<ProfileGraph::Link>>;

  /// `heights` must obey `links`. No link is ever made steeper than the grade `steepest`.
  HeightRules(Links links, std::vector<float> heights, float steepest);

  /// Keeps two samples within `slack` metres of each other in height, if that can be done.
  bool try_level(int first, int second, float slack);
  /// Keeps `upper` at least `gap` metres above `lower`, if that can be done.
  bool try_apart(int upper, int lower, float gap);

  /// They obey every rule, and have only ever been raised.
  [[nodiscard]] const std::vector<float>& heights() const { return heights_; }
  /// Those given, some of them steeper now, and the rules that keep samples level.
  [[nodiscard]] Links two_way_links() const;

 private:
  struct Raise {
    float metres = 0.0F;
    int cause = -1;  ///< The sample that pulls this one up.
  };

  bool try_rule(int from, int to, float largest_drop);
  /// Works out what must rise if `start` does. Stops, and returns false, if `anchor` must.
  bool plan_raise(int start, float metres, int anchor);
  /// Steepens the roads along which the last plan reached `anchor`, so that they no longer do.
  bool steepen_way_to(int anchor);

  Links links_;
  std::vector<float> heights_;
  float steepest_;
  std::vector<Raise> plan_;   ///< For each sample.
  std::vector<int> planned_;  ///< Those that the plan raises.
};

}  // namespace sprawl
