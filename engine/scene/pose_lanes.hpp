// Poses eight at a time, one in each SIMD lane, and the arithmetic of composing them. A single pose
// goes through the same steps, so a result has the same bits whichever way it was computed.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <cstddef>

#include "scene/pose.hpp"

namespace sprawl::lanes {

namespace simd = hwy::HWY_NAMESPACE;

inline constexpr std::size_t count = 8;
inline constexpr simd::FixedTag<float, count> floats;
using Floats = simd::Vec<decltype(floats)>;

/// With `float`, it is laid out like `Pose`.
template <class Value>
struct Parts {
  Value x, y, z;
  Value i, j, k, w;
  Value scale;
};
using Poses = Parts<Floats>;

// `sum + a b` and `sum - a b`, rounded once.
HWY_INLINE float plus(float sum, float a, float b) {
  return std::fma(a, b, sum);
}
HWY_INLINE float minus(float sum, float a, float b) {
  return std::fma(-a, b, sum);
}
HWY_INLINE Floats plus(Floats sum, Floats a, Floats b) {
  return simd::MulAdd(a, b, sum);
}
HWY_INLINE Floats minus(Floats sum, Floats a, Floats b) {
  return simd::NegMulAdd(a, b, sum);
}

template <class Value>
HWY_INLINE Parts<Value> compose(const Parts<Value>& parent, const Parts<Value>& child) {
  const auto& [x, y, z, i, j, k, w, scale] = parent;
  // A unit quaternion (u, w) turns v into v + w t + u x t, where t = 2 u x v.
  const auto twice = [](Value value) { return value + value; };
  const Value tx = twice(minus(j * child.z, k, child.y));
  const Value ty = twice(minus(k * child.x, i, child.z));
  const Value tz = twice(minus(i * child.y, j, child.x));
  return {
      plus(x, scale, minus(plus(plus(child.x, w, tx), j, tz), k, ty)),
      plus(y, scale, minus(plus(plus(child.y, w, ty), k, tx), i, tz)),
      plus(z, scale, minus(plus(plus(child.z, w, tz), i, ty), j, tx)),
      minus(plus(plus(w * child.i, i, child.w), j, child.k), k, child.j),
      minus(plus(plus(w * child.j, j, child.w), k, child.i), i, child.k),
      minus(plus(plus(w * child.k, k, child.w), i, child.j), j, child.i),
      minus(minus(minus(w * child.w, i, child.i), j, child.j), k, child.k),
      scale * child.scale,
  };
}

/// Transposes the two 4 x 4 matrices that lie side by side in four vectors.
HWY_INLINE void transpose(Floats& first, Floats& second, Floats& third, Floats& fourth) {
  constexpr simd::FixedTag<double, count / 2> pairs;
  const auto low_12 = simd::BitCast(pairs, simd::InterleaveLower(floats, first, second));
  const auto high_12 = simd::BitCast(pairs, simd::InterleaveUpper(floats, first, second));
  const auto low_34 = simd::BitCast(pairs, simd::InterleaveLower(floats, third, fourth));
  const auto high_34 = simd::BitCast(pairs, simd::InterleaveUpper(floats, third, fourth));
  first = simd::BitCast(floats, simd::InterleaveLower(pairs, low_12, low_34));
  second = simd::BitCast(floats, simd::InterleaveUpper(pairs, low_12, low_34));
  third = simd::BitCast(floats, simd::InterleaveLower(pairs, high_12, high_34));
  fourth = simd::BitCast(floats, simd::InterleaveUpper(pairs, high_12, high_34));
}

inline constexpr simd::FixedTag<float, count / 2> half_floats;

/// `address_of` gives each lane's pose, which must be aligned to its size.
HWY_INLINE Poses gather(const auto& address_of) {
  const auto row = [&](std::size_t lane, std::size_t half) {
    const auto* low = reinterpret_cast<const float*>(address_of(lane));
    const auto* high = reinterpret_cast<const float*>(address_of(lane + 4));
    return simd::Combine(floats, simd::Load(half_floats, high + 4 * half),
                         simd::Load(half_floats, low + 4 * half));
  };
  Poses poses{row(0, 0), row(1, 0), row(2, 0), row(3, 0),
              row(0, 1), row(1, 1), row(2, 1), row(3, 1)};
  transpose(poses.x, poses.y, poses.z, poses.i);
  transpose(poses.j, poses.k, poses.w, poses.scale);
  return poses;
}

HWY_INLINE void scatter(Poses poses, const auto& address_of) {
  transpose(poses.x, poses.y, poses.z, poses.i);
  transpose(poses.j, poses.k, poses.w, poses.scale);
  const auto store = [&](std::size_t lane, Floats front, Floats back) {
    simd::Store(simd::ConcatLowerLower(floats, back, front), floats,
                reinterpret_cast<float*>(address_of(lane)));
    simd::Store(simd::ConcatUpperUpper(floats, back, front), floats,
                reinterpret_cast<float*>(address_of(lane + 4)));
  };
  store(0, poses.x, poses.j);
  store(1, poses.y, poses.k);
  store(2, poses.z, poses.w);
  store(3, poses.i, poses.scale);
}

}  // namespace sprawl::lanes
