// The room that tunnels take up, and what they ask of the ground.
#pragma once

#include "map/height_grid.hpp"
#include "roads/tunnel_settings.hpp"
#include "roads/verges.hpp"

namespace sprawl {

/// As `TunnelSpan`, in world positions.
struct TubeSpan {
  DVec3 start{};
  DVec3 end{};
  Vec2 depths{};
  float half_width = 0.0F;
};

/// Where a tunnel meets the open air.
struct Portal {
  const Road* road = nullptr;
  Station mouth;  ///< Its `right` is that of someone who enters.
  int lanes_in = 0;
  std::array<StableId, 2> verge_ends{};  ///< On the left and on the right.
};

struct Tubes {
  /// Carriageways and the strips beside them. Above each, the tube is hollow up to the ceiling.
  Surfaces floors;
  std::vector<TubeSpan> spans;
  std::vector<Portal> portals;
};

[[nodiscard]] Tubes find_tubes(const Network& network, const Surfaces& surfaces,
                               std::span<const Verge> verges);

/// Heaps earth on tubes that would stand out of the ground, as far as other roads leave room.
void bury(const Tubes& tubes, const Surfaces& surfaces, HeightGrid& ground);

/// The part of a convex polygon where `excess`, which is linear, is negative.
template <class Excess>
[[nodiscard]] std::vector<DVec3> clipped(std::span<const DVec3> polygon, const Excess& excess) {
  std::vector<DVec3> kept;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const DVec3& from = polygon[index];
    const DVec3& to = polygon[(index + 1) % polygon.size()];
    const double first = excess(from);
    const double second = excess(to);
    if (first < 0.0) {
      kept.push_back(from);
    }
    if ((first < 0.0) != (second < 0.0)) {
      kept.push_back(glm::mix(from, to, first / (first - second)));
    }
  }
  return kept;
}

/// The part of a convex polygon, or of a segment, that lies over or under a floor grown by
/// `margin`.
[[nodiscard]] std::vector<DVec3> part_over(const Facet& floor, std::span<const DVec3> polygon,
                                           double margin);

}  // namespace sprawl
