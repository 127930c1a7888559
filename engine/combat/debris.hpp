// Pieces that fly from what breaks. Those nearest to the players are rigid bodies, within a budget,
// and the rest follow a parabola to the ground. None is saved, and each sinks away after a while.
#pragma once

#include <cstddef>
#include <string>

#include "assets/mesh.hpp"

namespace sprawl {

class Scene;

/// A resource, which may be changed between ticks.
struct DebrisSettings {
  std::size_t most_bodies = 1000;
  std::size_t most_pieces = 30'000;  ///< Beyond this, the farthest new ones are left out.
  std::size_t pieces_a_tick = 1000;  ///< The others wait, the nearest first.
  float lifetime = 20.0F;            ///< Seconds, on average.
};

struct Scatter {
  DVec3 centre{};        ///< World metres.
  std::string pieces;    ///< Prefabs with counts, as "debris_wood:6 debris_metal".
  Vec3 velocity{};       ///< Metres a second, that all share.
  float burst = 4.0F;    ///< Metres a second, away from the centre.
  Vec3 half_size{0.4F};  ///< Of the box in which they start.
  Colour tint;
};

struct DebrisCounts {
  std::size_t waiting = 0;  ///< Scatters, not pieces.
  std::size_t bodies = 0;
  std::size_t flying = 0;
  std::size_t lying = 0;
};

/// A piece is drawn with its prefab's first mesh, and is a box of the size of its first collider.
/// A scene that has `Events<Scatter>` hears of it there.
void throw_debris(Scene& scene, Scatter scatter);

/// Makes room for so many more throws at once.
void expect_debris(Scene& scene, std::size_t scatters);

[[nodiscard]] DebrisCounts debris_counts(const Scene& scene);

/// The scene needs `add_physics` first.
void add_debris(Scene& scene);

}  // namespace sprawl
