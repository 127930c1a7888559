// Vectors and boxes. Metres; right-handed; +Y up, +X east, -Z north.
// A two-component position is seen from above: its `y` holds the world's Z.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>
#include <numbers>

namespace sprawl {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;
using IVec2 = glm::ivec2;
using Quat = glm::quat;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr Quat no_rotation{1.0F, 0.0F, 0.0F, 0.0F};

template <class Scalar>
constexpr glm::vec<2, Scalar> from_above(const glm::vec<3, Scalar>& point) {
  return {point.x, point.z};
}

template <class Scalar>
constexpr glm::vec<3, Scalar> at_height(const glm::vec<2, Scalar>& point,
                                        std::type_identity_t<Scalar> height) {
  return {point.x, height, point.y};
}

/// The direction to the right of one who faces `direction`.
template <class Scalar>
constexpr glm::vec<2, Scalar> right_of(const glm::vec<2, Scalar>& direction) {
  return {-direction.y, direction.x};
}

/// Positive when `to` points to the right of `from`.
template <class Scalar>
constexpr Scalar cross(const glm::vec<2, Scalar>& from, const glm::vec<2, Scalar>& to) {
  return from.x * to.y - from.y * to.x;
}

/// An axis-aligned box that includes its faces. It starts empty.
template <class Vector>
struct Bounds {
  using Scalar = typename Vector::value_type;

  Vector min{std::numeric_limits<Scalar>::max()};
  Vector max{std::numeric_limits<Scalar>::lowest()};

  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] Vector centre() const { return (min + max) / Scalar{2}; }
  [[nodiscard]] Vector size() const { return max - min; }
  [[nodiscard]] Bounds grown(Scalar margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] Vector nearest(const Vector& point) const { return glm::clamp(point, min, max); }
  [[nodiscard]] bool contains(const Vector& point) const { return overlaps({point, point}); }
  [[nodiscard]] bool overlaps(const Bounds& other) const {
    return glm::all(glm::lessThanEqual(min, other.max)) &&
           glm::all(glm::lessThanEqual(other.min, max));
  }
  void add(const Vector& point) { add(Bounds{point, point}); }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
};

using Box = Bounds<Vec3>;
using Rect = Bounds<DVec2>;  ///< Seen from above, in world metres.

}  // namespace sprawl
