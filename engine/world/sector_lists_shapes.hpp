// The shapes that `SectorLists` is searched with. Only its own source files include this.
#pragma once

#include <hwy/highway.h>

#include <algorithm>
#include <optional>

#include "world/sector_lists_storage.hpp"

namespace sprawl::search {

namespace simd = hwy::HWY_NAMESPACE;

using Lists = SectorLists::Lists;
inline constexpr simd::FixedTag<float, 2 * Lists::lanes> floats;
using Floats = simd::Vec<decltype(floats)>;
using Mask = simd::Mask<decltype(floats)>;

/// Of eight things.
struct Verdict {
  Mask maybe;   ///< Its bounding sphere touches the shape.
  Mask surely;  ///< Its centre is inside the shape, so its size need not be fetched.
};

inline Floats all(float value) {
  return simd::Set(floats, value);
}

// A shape has an `anchor`, a `footprint` that holds it, a way to `judge` spheres given relative to
// its anchor, and a test of whether it `touches` a box.

struct Ball {
  Vec3 anchor;
  float radius;

  [[nodiscard]] Box footprint() const { return {anchor - radius, anchor + radius}; }
  [[nodiscard]] Verdict judge(Floats x, Floats y, Floats z, Floats radii) const {
    const Floats reach = radii + all(radius);
    const Floats squared = x * x + y * y + z * z;
    const float inner = radius - Lists::rounding_allowance;
    return {squared <= reach * reach, squared <= all(inner * std::abs(inner))};
  }
  [[nodiscard]] bool touches(const Box& box) const {
    const Vec3 gap = box.nearest(anchor) - anchor;
    return glm::dot(gap, gap) <= radius * radius;
  }
};

struct Brick {
  Box box;
  Vec3 anchor{};

  [[nodiscard]] Box footprint() const { return box; }
  [[nodiscard]] Verdict judge(Floats x, Floats y, Floats z, Floats radii) const {
    const auto gap = [&](Floats along, int axis) {
      return simd::Max(all(box.min[axis]) - along, along - all(box.max[axis]));
    };
    const Floats widest = simd::Max(gap(x, 0), simd::Max(gap(y, 1), gap(z, 2)));
    return {widest <= radii, widest <= all(-Lists::rounding_allowance)};
  }
  [[nodiscard]] bool touches(const Box& other) const { return box.overlaps(other); }
};

struct Segment {
  Vec3 anchor;
  Vec3 direction;  ///< Of unit length, or zero.
  float length;

  [[nodiscard]] Box part(float from, float to) const {
    Box box;
    box.add(anchor + direction * std::clamp(from, 0.0F, length));
    box.add(anchor + direction * std::clamp(to, 0.0F, length));
    return box;
  }
  [[nodiscard]] Box footprint() const { return part(0.0F, length); }
  /// The part of the footprint between two values of Z.
  [[nodiscard]] Box between(float north, float south) const {
    return direction.z == 0.0F
               ? footprint()
               : part((north - anchor.z) / direction.z, (south - anchor.z) / direction.z);
  }
  [[nodiscard]] Verdict judge(Floats x, Floats y, Floats z, Floats radii) const {
    const Floats along = simd::Clamp(
        x * all(direction.x) + y * all(direction.y) + z * all(direction.z), all(0.0F), all(length));
    x -= along * all(direction.x);
    y -= along * all(direction.y);
    z -= along * all(direction.z);
    return {x * x + y * y + z * z <= radii * radii, simd::MaskFalse(floats)};
  }
  /// Metres to where it enters the box.
  [[nodiscard]] std::optional<float> entry(const Box& box) const {
    float enters = 0.0F;
    float leaves = length;
    for (int axis = 0; axis < 3; ++axis) {
      const float low = box.min[axis] - anchor[axis];
      const float high = box.max[axis] - anchor[axis];
      if (direction[axis] != 0.0F) {
        enters = std::max(enters, std::min(low / direction[axis], high / direction[axis]));
        leaves = std::min(leaves, std::max(low / direction[axis], high / direction[axis]));
      } else if (low > 0.0F || high < 0.0F) {
        return std::nullopt;
      }
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
  }
  [[nodiscard]] bool touches(const Box& box) const { return entry(box).has_value(); }
};

}  // namespace sprawl::search
