// A city's streets, as a planar graph of short, straight edges, and the faces between them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generate/shapes.hpp"
#include "map/cell_index.hpp"

namespace sprawl::city {

/// From the widest to the narrowest.
enum class StreetKind : std::uint8_t { boulevard, avenue, high_street, street, lane };

/// What the edges of one stretch of street have in common.
struct StreetLabel {
  StreetKind kind = StreetKind::street;
  std::uint32_t name = 0;  ///< Stretches of one street share it.
  bool over_river = false;

  bool operator==(const StreetLabel&) const = default;
};

struct Stretch {
  StreetLabel label;
  Polyline points;
};

/// Land with streets all round it.
struct Face {
  Ring ring;                      ///< Clockwise, along the middles of the streets.
  std::vector<StreetKind> kinds;  ///< Of the edge that starts at each point.

  [[nodiscard]] DVec2 inner_point() const;
};

class StreetGraph {
 public:
  struct Junction {
    DVec2 position{};
    int arms = 0;
  };

  void add_loop(const Ring& ring, const StreetLabel& label);
  /// Both ends must be results of `anchor`, and nothing else may touch a street.
  void add_link(const Polyline& line, const StreetLabel& label);

  /// The nearest point of any street, if there is one within `radius` metres.
  [[nodiscard]] std::optional<DVec2> nearest(const DVec2& point, double radius) const;
  /// Where a link to `on_street` should end, so that it leaves no tiny edge.
  [[nodiscard]] DVec2 anchor(const DVec2& on_street) const;
  /// The nearest first.
  [[nodiscard]] std::vector<Junction> junctions_near(const DVec2& point, double radius) const;
  /// The metres along `line` at which it crosses streets, in order.
  [[nodiscard]] std::vector<double> crossings(const Polyline& line) const;

  /// Leaves out the river between its bridges.
  [[nodiscard]] std::vector<Face> faces() const;
  /// Each runs from a junction to the next.
  [[nodiscard]] std::vector<Stretch> stretches() const;

 private:
  using Index = std::uint32_t;
  struct Node {
    DVec2 position{};
    std::vector<Index> edges;
  };
  struct Edge {
    Index from = 0;
    Index to = 0;
    StreetLabel label;

    [[nodiscard]] Index other(Index node) const { return node == from ? to : from; }
  };

  Index add_node(const DVec2& position);
  void add_edge(const Edge& edge);
  Index node_on_street(const DVec2& point);
  [[nodiscard]] std::optional<Index> nearest_edge(const DVec2& point, double radius) const;
  [[nodiscard]] DVec2 foot_on(Index edge, const DVec2& point) const;
  [[nodiscard]] Index sharpest_right(Index edge, Index node) const;

  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  CellIndex edge_index_{64.0};
};

}  // namespace sprawl::city
