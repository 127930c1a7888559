#include "generate/street_graph.hpp"

#include <algorithm>
#include <array>

namespace sprawl::city {
namespace {

constexpr double shortest_edge = 5.0;  ///< Metres.

}  // namespace

DVec2 Face::inner_point() const {
  return (ring[0] + ring[1]) / 2.0 + 0.5 * right_of(glm::normalize(ring[1] - ring[0]));
}

StreetGraph::Index StreetGraph::add_node(const DVec2& position) {
  nodes_.push_back({position});
  return static_cast<Index>(nodes_.size() - 1);
}

void StreetGraph::add_edge(const Edge& edge) {
  const auto index = static_cast<Index>(edges_.size());
  edges_.push_back(edge);
  nodes_[edge.from].edges.push_back(index);
  nodes_[edge.to].edges.push_back(index);
  edge_index_.add(bounds_of(std::array{nodes_[edge.from].position, nodes_[edge.to].position}),
                  index);
}

void StreetGraph::add_loop(const Ring& ring, const StreetLabel& label) {
  const auto first = static_cast<Index>(nodes_.size());
  const auto count = static_cast<Index>(ring.size());
  for (const DVec2& point : ring) {
    add_node(point);
  }
  for (Index index = 0; index < count; ++index) {
    add_edge({first + index, first + (index + 1) % count, label});
  }
}

void StreetGraph::add_link(const Polyline& line, const StreetLabel& label) {
  Index from = node_on_street(line.front());
  const Index last = node_on_street(line.back());
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Index to = index + 1 < line.size() ? add_node(line[index]) : last;
    add_edge({std::exchange(from, to), to, label});
  }
}

StreetGraph::Index StreetGraph::node_on_street(const DVec2& point) {
  const Index index = nearest_edge(point, 1.0).value();
  const Edge whole = edges_[index];
  for (const Index end : {whole.from, whole.to}) {
    if (glm::distance(nodes_[end].position, point) < 0.01) {
      return end;
    }
  }
  const Index node = add_node(point);
  edges_[index].to = node;
  nodes_[node].edges.push_back(index);
  std::erase(nodes_[whole.to].edges, index);
  add_edge({node, whole.to, whole.label});
  return node;
}

DVec2 StreetGraph::foot_on(Index edge, const DVec2& point) const {
  return nearest_on_segment(nodes_[edges_[edge].from].position, nodes_[edges_[edge].to].position,
                            point);
}

std::optional<StreetGraph::Index> StreetGraph::nearest_edge(const DVec2& point,
                                                            double radius) const {
  std::optional<Index> best;
  for (const Index edge : edge_index_.near(point, radius)) {
    if (const double distance = glm::distance(foot_on(edge, point), point); distance < radius) {
      radius = distance;
      best = edge;
    }
  }
  return best;
}

std::optional<DVec2> StreetGraph::nearest(const DVec2& point, double radius) const {
  return nearest_edge(point, radius).transform([&](Index edge) { return foot_on(edge, point); });
}

DVec2 StreetGraph::anchor(const DVec2& on_street) const {
  const Index edge = nearest_edge(on_street, 1.0).value();
  const auto distance = [&](const DVec2& point) { return glm::distance(point, on_street); };
  const DVec2 end = std::ranges::min(nodes_[edges_[edge].from].position,
                                     nodes_[edges_[edge].to].position, {}, distance);
  return distance(end) < shortest_edge ? end : foot_on(edge, on_street);
}

std::vector<StreetGraph::Junction> StreetGraph::junctions_near(const DVec2& point,
                                                               double radius) const {
  std::vector<Junction> junctions;
  for (const Index edge : edge_index_.near(point, radius)) {
    for (const Node* node : {&nodes_[edges_[edge].from], &nodes_[edges_[edge].to]}) {
      if (node->edges.size() > 2 && node->edges.front() == edge &&
          glm::distance(node->position, point) < radius) {
        junctions.push_back({node->position, static_cast<int>(node->edges.size())});
      }
    }
  }
  std::ranges::sort(junctions, {},
                    [&](const Junction& one) { return glm::distance(one.position, point); });
  return junctions;
}

std::vector<double> StreetGraph::crossings(const Polyline& line) const {
  constexpr double slack = 1e-9;  // So that a line through a node crosses one of its edges.
  std::vector<double> found;
  double metres = 0.0;
  for (std::size_t index = 0; index + 1 < line.size(); ++index) {
    const DVec2 step = line[index + 1] - line[index];
    for (const Index edge : edge_index_.near(bounds_of(std::span(line).subspan(index, 2)))) {
      const DVec2 start = nodes_[edges_[edge].from].position;
      const DVec2 street = nodes_[edges_[edge].to].position - start;
      const double sine = cross(step, street);
      const DVec2 shares =
          DVec2(cross(start - line[index], street), cross(start - line[index], step)) / sine;
      if (std::abs(sine) > 1e-3 && Rect{{0, 0}, {1, 1}}.grown(slack).contains(shares)) {
        found.push_back(metres + shares.x * glm::length(step));
      }
    }
    metres += glm::length(step);
  }
  std::ranges::sort(found);
  return found;
}

StreetGraph::Index StreetGraph::sharpest_right(Index edge, Index node) const {
  const DVec2 here = nodes_[node].position;
  const DVec2 arriving = here - nodes_[edges_[edge].other(node)].position;
  return std::ranges::max(nodes_[node].edges, {}, [&](Index next) {
    const DVec2 leaving = nodes_[edges_[next].other(node)].position - here;
    return next == edge ? -full_turn
                        : std::atan2(cross(arriving, leaving), glm::dot(arriving, leaving));
  });
}

std::vector<Face> StreetGraph::faces() const {
  std::vector<Face> faces;
  std::vector<bool> walked(2 * edges_.size());
  const auto side_of = [&](Index edge, Index from) { return 2 * edge + (edges_[edge].to == from); };
  for (Index side = 0; side < walked.size(); ++side) {
    Index edge = side / 2;
    Index node = side % 2 == 0 ? edges_[edge].from : edges_[edge].to;
    Face face;
    bool river = false;
    while (!walked[side_of(edge, node)]) {
      walked[side_of(edge, node)] = true;
      face.ring.push_back(nodes_[node].position);
      face.kinds.push_back(edges_[edge].label.kind);
      river |= edges_[edge].label.over_river;
      node = edges_[edge].other(node);
      edge = sharpest_right(edge, node);
    }
    if (!river && signed_area(face.ring) > 0.0) {
      faces.push_back(std::move(face));
    }
  }
  return faces;
}

std::vector<Stretch> StreetGraph::stretches() const {
  std::vector<Stretch> stretches;
  std::vector<bool> walked(edges_.size());
  for (Index start = 0; start < nodes_.size(); ++start) {
    for (Index edge : nodes_[start].edges) {
      if (nodes_[start].edges.size() == 2 || walked[edge]) {
        continue;
      }
      Stretch& stretch =
          stretches.emplace_back(edges_[edge].label, Polyline{nodes_[start].position});
      for (Index node = start; !walked[edge];) {
        walked[edge] = true;
        node = edges_[edge].other(node);
        stretch.points.push_back(nodes_[node].position);
        if (const std::vector<Index>& onward = nodes_[node].edges; onward.size() == 2) {
          edge = onward[onward[0] == edge ? 1 : 0];
        }
      }
    }
  }
  return stretches;
}

}  // namespace sprawl::city
