// The parts from which trees are put together: limbs, and cards from which leaves are cut out.
#pragma once

#include <functional>

#include "assets/leaves.hpp"
#include "assets/mesh_builder.hpp"
#include "core/random.hpp"

namespace sprawl {

/// Metres out to which each of a tree's levels is drawn.
inline constexpr std::array<float, 3> tree_reaches{32.0F, 85.0F, MeshLevel{}.farthest};

/// How a place in a crown is lit, whatever way the leaves there face.
struct CrownLight {
  Vec3 normal{0.0F, 1.0F, 0.0F};
  float openness = 1.0F;  ///< The share of the sky that reaches it.
};
using CrownLighting = std::function<CrownLight(const Vec3& place)>;

struct Knot {
  Vec3 centre{};
  float radius = 0.0F;
};

struct Wood {
  Colour colour;
  Bark bark = Bark::furrowed;
};

struct Leaves {
  Colour colour;
  Spray spray = Spray::broad;
};

/// A long card that is folded along its spine: a conifer's bough, or a palm's leaf.
struct Frond {
  Vec3 start{};
  float bearing = 0.0F;  ///< Radians.
  float pitch = 0.0F;    ///< Radians above the level, at its start.
  float curl = 0.0F;     ///< Radians by which that has grown at its tip.
  float length = 1.0F;
  float half_width = 0.5F;
  float fold = 0.5F;  ///< Radians by which each side hangs.
  int segments = 1;
};

/// A smooth tube through the knots, open at both ends.
void add_limb(MeshBuilder& mesh, std::span<const Knot> knots, int sides, const Wood& wood,
              const CrownLighting& lighting);

/// `along` and `across` reach from its middle to its edges, and the stalk is behind `along`.
void add_card(MeshBuilder& mesh, const Vec3& middle, const Vec3& along, const Vec3& across,
              const Leaves& leaves, const CrownLighting& lighting);

/// A card that always faces the viewer.
void add_puff(MeshBuilder& mesh, const Knot& ball, const Leaves& leaves, const CrownLight& light);

void add_frond(MeshBuilder& mesh, const Frond& frond, const Leaves& leaves,
               const CrownLighting& lighting);

/// The `index`th of `count` directions that are evenly spread, from straight up to straight down.
[[nodiscard]] Vec3 spread_direction(int index, int count);

/// A point in a cube that reaches 1 from the origin.
[[nodiscard]] Vec3 scatter(Random& random);

/// Brighter and yellower as `sunniness` goes from -1 to 1.
[[nodiscard]] Colour sunned(Colour colour, float sunniness);

}  // namespace sprawl
