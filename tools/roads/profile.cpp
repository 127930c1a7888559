#include "roads/profile.hpp"

#include <algorithm>
#include <numeric>

#include "roads/height_rules.hpp"
#include "roads/tunnel_profile.hpp"

namespace sprawl {
namespace {

using Heights = std::vector<float>;
using Overlap = ProfileGraph::Overlap;

class Solver {
 public:
  Solver(ProfileGraph graph, Heights land, const RoadSettings& settings)
      : graph_(std::move(graph)), heights_(std::move(land)), settings_(settings) {
    everything_.resize(heights_.size());
    std::ranges::iota(everything_, 0);
  }

  Profile solve(std::span<const std::optional<float>> water) && {
    constexpr int smoothing_rounds = 24;
    constexpr int settling_rounds = 60;
    const Heights land = heights_;
    span_tunnels(graph_, heights_);
    span_bridges();
    const Heights wanted = heights_;
    allow_for_hills();

    limit_grades();
    decide_overlaps();
    heights_ = wanted;
    limit_grades();
    std::vector<Stray> strays;
    for (const int sample : everything_) {
      if (!graph_.samples[sample].on_bridge && !graph_.samples[sample].in_tunnel) {
        strays.push_back({graph_.samples[sample].place, heights_[sample] - wanted[sample]});
      }
    }
    sink_tunnels(graph_, apart_, {land, water}, settings_.clearance, heights_);
    lift_upper_roads();

    for (int round = 0; round < smoothing_rounds + settling_rounds; ++round) {
      smooth(round < smoothing_rounds ? 0.5F : 0.04F);
      if (round >= smoothing_rounds / 2) {
        ease_grades();
        keep_apart_or_level();
        flatten_junctions();
      }
    }
    return {std::move(heights_), std::move(strays)};
  }

 private:
  [[nodiscard]] float gap_at(const Overlap& overlap) const {
    return heights_[overlap.sample] -
           glm::mix(heights_[overlap.before], heights_[overlap.after], overlap.share);
  }

  /// Bridges ignore the dips that they cross, and arch from end to end.
  void span_bridges() {
    constexpr int rounds = 400;
    constexpr float overshoot = 1.9F;  // Successive over-relaxation.
    const Heights land = heights_;
    std::vector<int> on_bridges;
    std::vector<int> on_ground;
    Heights to_end(land.size(), 0.0F);  // Negative metres to the nearest end of the bridge.
    for (const int sample : everything_) {
      (graph_.samples[sample].on_bridge ? on_bridges : on_ground).push_back(sample);
      to_end[sample] = graph_.samples[sample].on_bridge ? -1e4F : 0.0F;
    }
    for (int round = 0; round < rounds; ++round) {
      for (const int sample : on_bridges) {
        heights_[sample] +=
            overshoot * (graph_.between_neighbours(heights_, sample) - heights_[sample]);
      }
    }
    raise_around(graph_, to_end, on_ground, &ProfileGraph::Link::length);
    for (const int sample : on_bridges) {
      const float arch = std::min(settings_.bridge_arch, -to_end[sample] * settings_.bridge_grade);
      heights_[sample] = std::max(heights_[sample], land[sample] + arch);
    }
  }

  /// Roads are steeper in hills than their class allows elsewhere.
  void allow_for_hills() {
    for (const int sample : everything_) {
      for (ProfileGraph::Link& link : graph_.links[sample]) {
        const float steepest = std::min(link.largest_drop * settings_.hill_allowance,
                                        link.length * settings_.steepest_ramp);
        link.largest_drop = std::max(
            link.largest_drop, std::min(std::abs(heights_[link.to] - heights_[sample]), steepest));
      }
    }
  }

  /// Holds each overlap level or apart, the most certain first and tunnels last. One that the
  /// others rule out both ways is left to itself.
  void decide_overlaps() {
    std::ranges::stable_sort(graph_.overlaps, {}, [](const Overlap& overlap) {
      return std::tuple(overlap.has_tunnel(), overlap.meeting, -overlap.depth);
    });
    HeightRules rules(std::move(graph_.links), heights_, settings_.steepest_ramp);
    for (Overlap overlap : graph_.overlaps) {
      const int other = overlap.nearest();
      const float gap = rules.heights()[overlap.sample] - rules.heights()[other];
      const bool crosses = overlap.meeting == ProfileGraph::Meeting::crossing ||
                           (overlap.meeting == ProfileGraph::Meeting::beside &&
                            overlap.in_tunnel[0] != overlap.in_tunnel[1]);
      overlap.above = crosses ? overlap.above : gap > 0.0F ? 1 : -1;
      const auto level = [&] {
        const auto slack = static_cast<float>(std::min(overlap.share, 1.0F - overlap.share) *
                                              settings_.steepest_junction *
                                              glm::distance(graph_.samples[overlap.before].place,
                                                            graph_.samples[overlap.after].place));
        return rules.try_level(overlap.sample, other, slack);
      };
      const bool wants_apart = crosses || (overlap.meeting == ProfileGraph::Meeting::beside &&
                                           std::abs(gap) > settings_.clearance / 2.0F);
      if (wants_apart && part(rules, overlap)) {
        apart_.push_back(overlap);
      } else if (level()) {
        level_.push_back(overlap);
      }
    }
    graph_.links = rules.two_way_links();
  }

  bool part(HeightRules& rules, const Overlap& overlap) const {
    return overlap.above > 0
               ? rules.try_apart(overlap.sample, overlap.nearest(), settings_.clearance)
               : rules.try_apart(overlap.nearest(), overlap.sample, settings_.clearance);
  }

  /// Midway between the profile that only fills and the one that only cuts.
  void limit_grades() {
    Heights depths(heights_.size());
    std::ranges::transform(heights_, depths.begin(), std::negate{});
    raise_around(graph_, heights_, everything_, &ProfileGraph::Link::largest_drop);
    raise_around(graph_, depths, everything_, &ProfileGraph::Link::largest_drop);
    for (const int sample : everything_) {
      heights_[sample] = (heights_[sample] - depths[sample]) / 2.0F;
    }
  }

  /// Makes the ramps.
  void lift_upper_roads() {
    HeightRules rules(graph_.links, heights_, settings_.steepest_ramp);
    for (const Overlap& overlap : apart_) {
      part(rules, overlap);
    }
    heights_ = rules.heights();
  }

  void smooth(float strength) {
    for (const int sample : everything_) {
      heights_[sample] +=
          strength * (graph_.between_neighbours(heights_, sample) - heights_[sample]);
    }
  }

  /// Spreads out the kinks that flat junctions and overlaps leave beside them.
  void ease_grades() {
    for (const int sample : everything_) {
      for (const ProfileGraph::Link& link : graph_.links[sample]) {
        const float excess = heights_[sample] - heights_[link.to] - link.largest_drop;
        if (link.length > 0.0F && excess > 0.0F) {
          heights_[sample] -= excess / 2.0F;
          heights_[link.to] += excess / 2.0F;
        }
      }
    }
  }

  /// Widens the gap by `change`, of which the sample's own road takes `own_share`.
  void widen_gap(const Overlap& overlap, float change, float own_share) {
    const Vec2 weights(1.0F - overlap.share, overlap.share);
    const Vec2 others = weights * change * (1.0F - own_share) / glm::dot(weights, weights);
    heights_[overlap.sample] += change * own_share;
    heights_[overlap.before] -= others.x;
    heights_[overlap.after] -= others.y;
  }

  void keep_apart_or_level() {
    constexpr float largest_move = 0.1F;  // Metres, so that smoothing can spread it.
    constexpr float upper_share = 0.9F;
    const float least = (settings_.clearance + settings_.headroom + settings_.deck_depth) / 2.0F;
    for (const Overlap& overlap : apart_) {
      const auto side = static_cast<float>(overlap.above);
      widen_gap(overlap, side * std::clamp(least - side * gap_at(overlap), 0.0F, largest_move),
                overlap.above > 0 ? upper_share : 1.0F - upper_share);
    }
    for (const Overlap& overlap : level_) {
      widen_gap(overlap, -gap_at(overlap), 0.5F);
    }
  }

  void flatten_junctions() {
    std::vector<DVec3> points;
    for (const std::vector<int>& samples : graph_.junction_samples) {
      if (samples.empty()) {
        continue;
      }
      points.clear();
      for (const int sample : samples) {
        points.push_back(at_height(graph_.samples[sample].place, heights_[sample]));
      }
      const Plane plane = fit_plane(points, 1.5 * settings_.steepest_junction);
      for (const int sample : samples) {
        heights_[sample] = static_cast<float>(plane.height_at(graph_.samples[sample].place));
      }
    }
  }

  ProfileGraph graph_;
  Heights heights_;
  const RoadSettings& settings_;
  std::vector<int> everything_;
  std::vector<Overlap> level_;
  std::vector<Overlap> apart_;
};

}  // namespace

Profile solve_profile(ProfileGraph graph, std::vector<float> land, const RoadSettings& settings,
                      std::span<const std::optional<float>> water) {
  return Solver(std::move(graph), std::move(land), settings).solve(water);
}

}  // namespace sprawl
