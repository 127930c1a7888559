#include "cook/skeleton.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr double nearness = 5e-3;  ///< Metres within which two corners are one.

/// An edge of the footprint, as it moves.
struct Front {
  Edge origin;
  DVec2 direction{};
  double speed = 1.0;

  [[nodiscard]] DVec2 inwards() const { return -right_of(direction); }
};

/// A corner of the shrinking outline, and the edge that leaves it.
struct Node {
  DVec2 point{};
  Front front;
  int previous = 0;
  int next = 0;
  bool alive = true;
  DVec2 velocity{};
  int face = -1;  ///< The one that the edge is sweeping; -1 if it must start another.
};

/// A corner that runs into an edge.
struct Split {
  double time = 0.0;
  int corner = -1;
  int edge = -1;
};

class Wavefront {
 public:
  void add_ring(const Ring& ring, const std::vector<bool>& gables) {
    const int first = count();
    const int size = static_cast<int>(ring.size());
    for (int corner = 0; corner < size; ++corner) {
      const Edge edge = edge_of(ring, corner);
      const bool gable = !gables.empty() && gables[corner];
      nodes_.push_back({edge.from,
                        {edge, edge.direction(), gable ? 0.0 : 1.0},
                        first + (corner + size - 1) % size,
                        first + (corner + 1) % size});
    }
  }

  std::optional<Skeleton> sweep(double longest_run) && {
    for (int events_left = 3 * count(); events_left > 0; --events_left) {
      while (drop_a_corner()) {
      }
      if (skeleton_.rise >= longest_run - 1e-9 || std::ranges::none_of(nodes_, &Node::alive)) {
        collect_plateaus();
        return std::move(skeleton_);
      }
      set_velocities();
      const double time = std::min(next_collapse(), longest_run - skeleton_.rise);
      const Split split = next_split(time - 1e-7);
      advance(split.corner < 0 ? time : split.time);
      if (split.corner >= 0) {
        apply(split);
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] double length_of(const Node& node) const {
    return glm::dot(nodes_[node.next].point - node.point, node.front.direction);
  }

  void link(int from, int to) {
    nodes_[from].next = to;
    nodes_[from].face = -1;
    nodes_[to].previous = from;
  }

  /// Removes one corner of an edge that has vanished, or the tip of a wing with no width left.
  bool drop_a_corner() {
    for (Node& node : nodes_) {
      if (!node.alive) {
        continue;
      }
      Node& before = nodes_[node.previous];
      const double shorter = std::min(length_of(before), length_of(node));
      const bool is_tip =
          glm::dot(before.front.direction, node.front.direction) < 0.0 &&
          std::abs(cross(before.front.direction, node.front.direction)) * std::max(shorter, 1.0) <
              nearness;
      if (is_tip || length_of(node) < nearness || node.next == node.previous) {
        if (is_tip && length_of(node) > length_of(before)) {
          before.front = node.front;
        }
        node.alive = false;
        nodes_[node.next].face = -1;
        link(node.previous, node.next);
        return true;
      }
    }
    return false;
  }

  void set_velocities() {
    for (Node& node : nodes_) {
      const Front& before = nodes_[node.previous].front;
      node.velocity =
          corner_shift(before.inwards(), before.speed, node.front.inwards(), node.front.speed);
    }
  }

  [[nodiscard]] double next_collapse() const {
    double soonest = std::numeric_limits<double>::max();
    for (const Node& node : nodes_) {
      const double closing =
          glm::dot(node.velocity - nodes_[node.next].velocity, node.front.direction);
      if (node.alive && closing > 1e-9) {
        soonest = std::min(soonest, length_of(node) / closing);
      }
    }
    return soonest;
  }

  /// When the corner will meet the edge, if ever.
  [[nodiscard]] std::optional<double> meeting(const Node& corner, const Node& edge) const {
    const double gap = glm::dot(corner.point - edge.point, edge.front.inwards());
    const double closing = edge.front.speed - glm::dot(corner.velocity, edge.front.inwards());
    if (gap < -nearness || closing < 1e-6) {
      return std::nullopt;
    }
    const double time = std::max(gap, 0.0) / closing;
    const auto along = [&](const Node& node) {
      return glm::dot(node.point + node.velocity * time, edge.front.direction);
    };
    const bool between =
        along(corner) > along(edge) - 1e-6 && along(corner) < along(nodes_[edge.next]) + 1e-6;
    return between ? std::optional(time) : std::nullopt;
  }

  [[nodiscard]] Split next_split(double before) const {
    Split soonest{.time = before};
    for (int corner = 0; corner < count(); ++corner) {
      const Node& node = nodes_[corner];
      if (!node.alive || cross(nodes_[node.previous].front.direction, node.front.direction) <= 0) {
        continue;
      }
      for (int edge = 0; edge < count(); ++edge) {
        if (!nodes_[edge].alive || edge == corner || edge == node.previous) {
          continue;
        }
        if (const std::optional<double> time = meeting(node, nodes_[edge]);
            time && *time < soonest.time) {
          soonest = {*time, corner, edge};
        }
      }
    }
    return soonest;
  }

  /// Parts one ring into two, or joins two into one.
  void apply(const Split& split) {
    const int twin = count();
    const Node corner = nodes_[split.corner];
    nodes_.push_back(corner);
    nodes_[split.corner].front = nodes_[split.edge].front;
    link(split.corner, nodes_[split.edge].next);
    link(split.edge, twin);
    link(twin, corner.next);
    nodes_[corner.previous].face = -1;
  }

  void advance(double time) {
    const double top = skeleton_.rise + time;
    for (Node& node : nodes_) {
      if (!node.alive || time < 1e-9) {
        continue;
      }
      const Node& next = nodes_[node.next];
      if (node.face < 0) {
        node.face = static_cast<int>(skeleton_.faces.size());
        skeleton_.faces.push_back(
            {{at_height(node.point, skeleton_.rise), at_height(next.point, skeleton_.rise)},
             node.front.origin,
             node.front.speed == 0.0});
      }
      skeleton_.faces[node.face].corners[2] = at_height(next.point + next.velocity * time, top);
      skeleton_.faces[node.face].corners[3] = at_height(node.point + node.velocity * time, top);
    }
    for (Node& node : nodes_) {
      node.point += node.velocity * time;
    }
    skeleton_.rise = top;
  }

  void collect_plateaus() {
    std::vector<Ring> holes;
    for (int first = 0; first < count(); ++first) {
      Ring ring;
      for (int node = first; nodes_[node].alive; node = nodes_[node].next) {
        nodes_[node].alive = false;
        ring.push_back(nodes_[node].point);
      }
      if (const double size = signed_area(ring); size < -nearness) {
        skeleton_.plateaus.push_back({.outer = std::move(ring)});
      } else if (size > nearness) {
        holes.push_back(std::move(ring));
      }
    }
    for (Polygon& plateau : skeleton_.plateaus) {
      std::ranges::copy_if(holes, std::back_inserter(plateau.holes),
                           [&](const Ring& hole) { return contains(plateau.outer, hole[0]); });
    }
  }

  std::vector<Node> nodes_;
  Skeleton skeleton_;
};

/// Slopes that are not quite parallel end a few millimetres apart, which would open the ridge.
void weld_corners(Skeleton& skeleton) {
  std::vector<DVec3> kept;
  for (RoofFace& face : skeleton.faces) {
    for (DVec3& corner : face.corners) {
      const auto twin = std::ranges::find_if(
          kept, [&](const DVec3& other) { return glm::distance(other, corner) < 4.0 * nearness; });
      corner = twin != kept.end() ? *twin : kept.emplace_back(corner);
    }
  }
}

/// A missed event shows as faces that overlap, or that leave a part of the footprint open.
bool covers_exactly(const Skeleton& skeleton, const Polygon& footprint) {
  double covered = 0.0;
  for (const RoofFace& face : skeleton.faces) {
    const auto corner = [&](int index) { return from_above(face.corners[index]); };
    covered += std::abs(cross(corner(2) - corner(0), corner(3) - corner(1))) / 2.0;
  }
  for (const Polygon& plateau : skeleton.plateaus) {
    covered += area(plateau);
  }
  return std::abs(covered - area(footprint)) < 0.1 + 1e-3 * area(footprint);
}

}  // namespace

std::optional<Skeleton> skeleton_of(const Polygon& footprint, const std::vector<bool>& gables,
                                    double longest_run) {
  Wavefront wavefront;
  wavefront.add_ring(footprint.outer, gables);
  for (const Ring& hole : footprint.holes) {
    wavefront.add_ring(hole, {});
  }
  std::optional<Skeleton> skeleton = std::move(wavefront).sweep(longest_run);
  if (!skeleton || !covers_exactly(*skeleton, footprint)) {
    return std::nullopt;
  }
  weld_corners(*skeleton);
  return skeleton;
}

}  // namespace sprawl
