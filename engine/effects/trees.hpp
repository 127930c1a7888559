// The `tree` component. It is for looks alone: the renderer bends a tree in the wind and the waves,
// and draws an impostor of one that stands far away in the map.
#pragma once

#include <cstdint>

namespace sprawl {

class Scene;

/// The meshes at and under its entity are a trunk on a damped spring, with its foot at the origin.
struct Tree {
  float sway = 1.0F;      ///< Multiplies how far it bends.
  float period = 2.4F;    ///< Seconds of one free swing, at a scale of 1.
  float damping = 0.16F;  ///< As a share of that at which it would no longer swing.
  float flutter = 1.0F;   ///< Multiplies how far its leaves move.

  bool operator==(const Tree&) const = default;
};

void add_trees(Scene& scene);

/// Changes whenever an entity gains a `Tree`, or has it edited or taken away.
[[nodiscard]] std::uint64_t tree_version(const Scene& scene);

}  // namespace sprawl
