#include "roads/layout.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace sprawl {
namespace {

/// Nodes that form one junction.
struct Cluster {
  std::vector<int> nodes;
  std::vector<Arm> ends;  ///< Of every stretch that touches it, inner ones too.
  bool changed = true;
};

class Planner {
 public:
  Planner(const std::vector<const Road*>& roads, const RoadSettings& settings)
      : settings_(settings) {
    std::map<DVec2, int, PointOrder> node_at;
    for (const Road* road : roads) {
      Stretch stretch{road, Centreline(road->points, road->heights)};
      if (stretch.line.length() == 0.0) {
        continue;
      }
      for (const int end : {0, 1}) {
        const DVec2 point = end == 0 ? road->points.front() : road->points.back();
        const auto [entry, added] = node_at.emplace(point, static_cast<int>(nodes_.size()));
        if (added) {
          nodes_.push_back(point);
          clusters_.push_back({.nodes = {entry->second}});
        }
        stretch.nodes[end] = stretch.junctions[end] = entry->second;
        clusters_[entry->second].ends.push_back({static_cast<int>(stretches_.size()), end});
      }
      stretches_.push_back(std::move(stretch));
    }
  }

  Layout plan() && {
    constexpr int most_rounds = 4;  // Bounds how far one road can affect another.
    trim_changed_clusters();
    for (int round = 0; round < most_rounds; ++round) {
      merge_crowded_clusters();
      trim_changed_clusters();
    }
    for (Stretch& stretch : stretches_) {
      leave_room_between_trims(stretch);
    }
    Layout layout;
    for (const Cluster& cluster : clusters_) {
      if (!cluster.nodes.empty()) {
        layout.junctions.push_back(junction_of(cluster));
      }
    }
    for (int index = 0; std::cmp_less(index, layout.junctions.size()); ++index) {
      for (const Arm& arm : layout.junctions[index].arms) {
        stretches_[arm.stretch].junctions[arm.end] = index;
      }
      for (const int inner : layout.junctions[index].inner) {
        stretches_[inner].junctions = {index, index};
      }
    }
    layout.stretches = std::move(stretches_);
    return layout;
  }

 private:
  [[nodiscard]] bool has_no_area(const Cluster& cluster) const {
    constexpr double sharpest_joint = 0.3;  // Radians.
    if (cluster.nodes.size() > 1 || cluster.ends.size() != 2) {
      return cluster.ends.size() == 1;
    }
    const auto [one, other] = std::pair(cluster.ends[0], cluster.ends[1]);
    const Stretch& first = stretches_[one.stretch];
    const Stretch& second = stretches_[other.stretch];
    return first.lanes_arriving(one.end) == second.lanes_leaving(other.end) &&
           first.lanes_leaving(one.end) == second.lanes_arriving(other.end) &&
           first.road->lane_width == second.road->lane_width &&
           std::abs(turn_between(-first.away_from(one.end, 0.0),
                                 second.away_from(other.end, 0.0))) < sharpest_joint;
  }

  /// How far along an arm both of its kerbs have left every other road of the cluster.
  [[nodiscard]] double clear_distance(const Cluster& cluster, const Arm& arm) const {
    constexpr double step = 0.5;  // Metres.
    const Stretch& own = stretches_[arm.stretch];
    const double limit = std::min(settings_.longest_arm, own.line.length());
    double metres = 0.0;
    const auto touches = [&](const Arm& end) {
      const Stretch& other = stretches_[end.stretch];
      const auto [from, to] = std::minmax(
          {other.from_end(end.end, 0.0), other.from_end(end.end, settings_.longest_arm + 10.0)});
      const DVec2 centre = from_above(own.line.point_at(own.from_end(arm.end, metres)));
      const DVec2 across =
          right_of(own.away_from(arm.end, metres)) * double{own.road->half_width()};
      return end.stretch != arm.stretch &&
             std::ranges::any_of(std::array{-1.0, 0.0, 1.0}, [&](double side) {
               return other.line.distance_to(centre + across * side, from, to) <
                      other.road->half_width() - 0.05;
             });
    };
    while (metres < limit && std::ranges::any_of(cluster.ends, touches)) {
      metres += step;
    }
    return metres;
  }

  void trim_changed_clusters() {
    for (Cluster& cluster : clusters_) {
      if (!std::exchange(cluster.changed, false) || has_no_area(cluster)) {
        continue;
      }
      for (const Arm& arm : cluster.ends) {
        if (Stretch& stretch = stretches_[arm.stretch]; !stretch.inner) {
          // An arm that parts from another only slowly has no corner to round.
          const double clear = clear_distance(cluster, arm);
          stretch.trims[arm.end] = std::min(clear + settings_.corner_radius, settings_.longest_arm);
        }
      }
    }
  }

  [[nodiscard]] bool fit_together(const Cluster& first, const Cluster& second) const {
    return std::ranges::all_of(first.nodes, [&](int one) {
      return std::ranges::all_of(second.nodes, [&](int other) {
        return glm::distance(nodes_[one], nodes_[other]) <= settings_.widest_junction;
      });
    });
  }

  void merge(int into, int from) {
    Cluster absorbed = std::exchange(clusters_[from], {.changed = false});
    for (const Arm& end : absorbed.ends) {
      stretches_[end.stretch].junctions[end.end] = into;
    }
    clusters_[into].nodes.append_range(absorbed.nodes);
    clusters_[into].ends.append_range(absorbed.ends);
  }

  void merge_crowded_clusters() {
    std::vector<Stretch*> crowded;
    for (Stretch& stretch : stretches_) {
      const double trims = stretch.trims[0] + stretch.trims[1];
      if (!stretch.inner && trims > 0.0 &&
          stretch.line.length() < trims + settings_.shortest_stretch) {
        crowded.push_back(&stretch);
      }
    }
    std::ranges::stable_sort(crowded, {}, [](const Stretch* one) { return one->line.length(); });
    for (Stretch* stretch : crowded) {
      const auto [first, second] = stretch->junctions;
      if (first != second && fit_together(clusters_[first], clusters_[second])) {
        merge(first, second);
      }
      if (stretch->junctions[0] == stretch->junctions[1]) {
        stretch->inner = true;
        clusters_[first].changed = true;
      }
    }
  }

  void leave_room_between_trims(Stretch& stretch) const {
    const double length = stretch.line.length();
    const double room = length - std::min(settings_.shortest_stretch, length / 2.0);
    if (const double trims = stretch.trims[0] + stretch.trims[1]; trims > room) {
      stretch.trims = {stretch.trims[0] * room / trims, stretch.trims[1] * room / trims};
    }
  }

  [[nodiscard]] Junction junction_of(const Cluster& cluster) const {
    Junction junction{.place = nodes_[cluster.nodes[0]], .has_no_area = has_no_area(cluster)};
    DVec2 centre{};
    for (const int node : cluster.nodes) {
      junction.place = std::min(junction.place, nodes_[node], PointOrder{});
      centre += nodes_[node] / static_cast<double>(cluster.nodes.size());
    }
    junction.id =
        hash_pair(std::llround(junction.place.x * 100), std::llround(junction.place.y * 100));
    for (const Arm& end : cluster.ends) {
      if (!stretches_[end.stretch].inner) {
        junction.arms.push_back(end);
      } else if (end.end == 0) {
        junction.inner.push_back(end.stretch);
      }
    }
    std::ranges::stable_sort(junction.arms, {}, [&](const Arm& arm) {
      const Stretch& stretch = stretches_[arm.stretch];
      const DVec2 mouth = from_above(stretch.line.point_at(stretch.mouth(arm.end)));
      const DVec2 bearing = mouth + stretch.away_from(arm.end, stretch.trims[arm.end]) - centre;
      return std::atan2(bearing.y, bearing.x);
    });
    return junction;
  }

  const RoadSettings& settings_;
  std::vector<DVec2> nodes_;
  std::vector<Cluster> clusters_;  ///< One for each node; empty once merged into another.
  std::vector<Stretch> stretches_;
};

}  // namespace

Layout lay_out(std::vector<const Road*> roads, const RoadSettings& settings) {
  std::ranges::stable_sort(roads, {}, &Road::id);
  return Planner(roads, settings).plan();
}

}  // namespace sprawl
