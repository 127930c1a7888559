// What this room's sources share of Jolt. No other room may include this.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/ObjectLayer.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "physics/collision_shapes.hpp"
#include "physics/queries.hpp"
#include "physics/sector_shapes.hpp"

namespace sprawl {

/// Fills Jolt's process-wide tables, the first time that it is called.
void start_jolt();

/// A fixed body's layer is its `Hit`.
constexpr JPH::ObjectLayer layer_of(Hit kind) {
  return static_cast<JPH::ObjectLayer>(kind);
}
inline constexpr JPH::ObjectLayer moving_layer = layer_of(Hit::object) + 1;
inline constexpr JPH::ObjectLayer layer_count = moving_layer + 1;

inline JPH::Vec3 to_jolt(const Vec3& vector) {
  return {vector.x, vector.y, vector.z};
}
inline JPH::Quat to_jolt(const Quat& rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}
inline JPH::BodyID to_jolt(BodyId body) {
  return JPH::BodyID(static_cast<std::uint32_t>(body));
}
inline Vec3 from_jolt(JPH::Vec3Arg vector) {
  return {vector.GetX(), vector.GetY(), vector.GetZ()};
}
inline Quat from_jolt(JPH::QuatArg rotation) {
  return {rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()};
}
inline BodyId from_jolt(JPH::BodyID body) {
  return static_cast<BodyId>(body.GetIndexAndSequenceNumber());
}

/// Boxes are rounded by this radius, which makes their collisions cheaper.
inline float rounding_of(const Vec3& half_size) {
  return std::min({0.05F, half_size.x, half_size.y, half_size.z});
}

struct CollisionShape::Jolt {
  JPH::RefConst<JPH::Shape> shape;
};

inline CollisionShape shared_shape(const JPH::Shape* shape) {
  return CollisionShape(std::make_shared<const CollisionShape::Jolt>(shape));
}

/// Relative to the sector's corner.
struct SectorShapes::Parts {
  struct Part {
    Hit kind;
    JPH::RefConst<JPH::Shape> shape;
  };
  struct Solid {
    Vec3 position{};
    JPH::RefConst<JPH::Shape> box;
  };
  struct Fixture {
    Box bounds;
    Placement placement;
    std::vector<Solid> solids;
  };

  /// Of the fixtures, less those that are `gone`, in ascending order. Empty if none is left.
  [[nodiscard]] JPH::ShapeSettings::ShapeResult scenery_shape(std::span<const StableId> gone) const;

  std::vector<Part> all;  ///< If there are fixtures, theirs is the last.
  std::vector<Fixture> fixtures;
  std::vector<Box> fixture_bounds;  ///< Theirs again, packed for a quick search.
};

}  // namespace sprawl
