// The shapes of bodies and triggers, and the library that makes each of them once.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "physics/queries.hpp"

namespace sprawl {

class ArtSource;

enum class ShapeKind : std::uint8_t { box, sphere, capsule, hull, mesh };

struct ShapePart {
  ShapeKind kind = ShapeKind::box;
  /// Metres. A sphere's diameter is x. So is a capsule's, which stands upright and is y high.
  Vec3 size{1.0F};
  std::string mesh;    ///< The cooked mesh of a hull or a mesh, which ignore `size`.
  float scale = 1.0F;  ///< Of either.
  BodyPose pose;       ///< In the body's space.
};

using Segment = std::array<Vec3, 2>;

/// Copies share the shape, which never changes.
class CollisionShape {
 public:
  struct Jolt;

  CollisionShape() = default;
  explicit CollisionShape(std::shared_ptr<const Jolt> jolt) : jolt_(std::move(jolt)) {}

  [[nodiscard]] bool empty() const { return jolt_ == nullptr; }
  [[nodiscard]] Box bounds(const Quat& rotation = no_rotation) const;
  /// Each edge of its triangles once. A curved shape gives a coarse stand-in.
  [[nodiscard]] std::vector<Segment> edges(const BodyPose& pose) const;
  [[nodiscard]] const Jolt& jolt() const { return *jolt_; }

 private:
  std::shared_ptr<const Jolt> jolt_;
};

/// A resource. It reads a mesh when a shape first needs it.
class ShapeLibrary {
 public:
  /// With no art, hulls and meshes are refused.
  explicit ShapeLibrary(std::shared_ptr<const ArtSource> art = nullptr);
  ~ShapeLibrary();

  /// One part or more as one shape.
  [[nodiscard]] Result<CollisionShape> shape_of(std::span<const ShapePart> parts);
  /// Builds a hull or a mesh ahead of need, and keeps it for as long as the result lives. Any
  /// thread may call this and `mesh_bounds`, at any time.
  [[nodiscard]] Result<CollisionShape> prepare(ShapeKind kind, const std::string& mesh);
  /// The bounds of a cooked mesh.
  [[nodiscard]] Result<Box> mesh_bounds(const std::string& mesh);
  /// How many different boxes, spheres, capsules, hulls and meshes it holds.
  [[nodiscard]] std::size_t size() const;

 private:
  struct Shelves;
  std::unique_ptr<Shelves> shelves_;
};

}  // namespace sprawl
