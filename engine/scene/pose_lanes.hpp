// The arithmetic of composing poses, written once for a float and for a SIMD vector of floats, so
// that both give the same bits.
#pragma once

namespace sprawl {

/// Laid out like `Pose`.
template <class Lanes>
struct PoseLanes {
  Lanes x, y, z;
  Lanes i, j, k, w;
  Lanes scale;
};

template <class Lanes>
[[gnu::always_inline]] inline PoseLanes<Lanes> compose_lanes(const PoseLanes<Lanes>& parent,
                                                             const PoseLanes<Lanes>& child) {
  // A unit quaternion (u, w) turns v into v + w t + u x t, where t = 2 u x v.
  const Lanes half_tx = parent.j * child.z - parent.k * child.y;
  const Lanes half_ty = parent.k * child.x - parent.i * child.z;
  const Lanes half_tz = parent.i * child.y - parent.j * child.x;
  const Lanes tx = half_tx + half_tx;
  const Lanes ty = half_ty + half_ty;
  const Lanes tz = half_tz + half_tz;
  return {
      parent.x + parent.scale * ((child.x + parent.w * tx) + (parent.j * tz - parent.k * ty)),
      parent.y + parent.scale * ((child.y + parent.w * ty) + (parent.k * tx - parent.i * tz)),
      parent.z + parent.scale * ((child.z + parent.w * tz) + (parent.i * ty - parent.j * tx)),
      (parent.w * child.i + parent.i * child.w) + (parent.j * child.k - parent.k * child.j),
      (parent.w * child.j + parent.j * child.w) + (parent.k * child.i - parent.i * child.k),
      (parent.w * child.k + parent.k * child.w) + (parent.i * child.j - parent.j * child.i),
      (parent.w * child.w - parent.i * child.i) - (parent.j * child.j + parent.k * child.k),
      parent.scale * child.scale,
  };
}

}  // namespace sprawl
