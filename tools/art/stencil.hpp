// Paints and cuts faces through a flat outline, as a stencil held in front of them would.
#pragma once

#include "art/forms.hpp"

namespace sprawl {

/// Where the stencil is held. Its outline is in X and Y from the front or the back, in Z and Y from
/// either side or both, and in X and Z from the top.
enum class From : std::uint8_t { front, back, left, right, sides, top };

struct Stencil {
  From from = From::right;
  Outline outline;
  /// It reaches only what lies more than this far from the origin towards it.
  float beyond = 0.0F;
};

/// The parts of `surface` that face the stencil and show through it, moved `lift` metres towards
/// it.
[[nodiscard]] Faces decal(const Faces& surface, const Stencil& stencil, const Material& material,
                          float lift = 0.003F);

/// `surface` without those parts.
[[nodiscard]] Faces cut(Faces surface, const Stencil& stencil);

/// Splits the faces that are not flat, so that decals lie close on them.
[[nodiscard]] Faces flattened(const Faces& faces);

}  // namespace sprawl
