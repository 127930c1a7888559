// How the vertices of a generated tree describe its leaves and its bark. shaders/tree_vertex.glsl
// has the twins. The alpha of a vertex's colour is the share of the sky that reaches it.
#pragma once

#include "assets/mesh.hpp"

namespace sprawl {

/// The picture that is cut out of a card of `Surface::foliage`, as its `detail[0]`. The card's `uv`
/// runs from -1 to 1, and a stalk is at the bottom. `detail[1]` is zero for a card that stays as it
/// is. Or else the card faces +Z in the mesh, it is turned to the viewer and lit as a ball, and
/// this is half its side in `puff_unit`. `detail[2]` is how freely the vertex flutters, of 255.
enum class Spray : std::uint8_t { none, broad, fine, blossom, tuft, bough, frond, mass, needles };

inline constexpr float puff_unit = 1.0F / 64.0F;  ///< Metres.

/// The `detail[0]` of any other face of a mesh with such cards. u: turns round; v: metres along.
enum class Bark : std::uint8_t { furrowed, papery, ringed };

[[nodiscard]] inline bool is_leaf_card(const Vertex& vertex) {
  return vertex.material.surface == Surface::foliage && vertex.material.detail[0] != 0;
}

}  // namespace sprawl
