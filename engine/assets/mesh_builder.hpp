// Assembles a mesh from faces, level by level.
#pragma once

#include <initializer_list>
#include <span>

#include "assets/mesh.hpp"

namespace sprawl {

struct FaceCorner {
  Vec3 position{};
  Vec2 uv{};
};

class MeshBuilder {
 public:
  std::uint32_t add_vertex(const Vec3& position, const Vec3& normal, const Vec2& uv,
                           const Material& material);
  void add_triangle(std::uint32_t first, std::uint32_t second, std::uint32_t third);

  /// A flat-shaded convex face, counter-clockwise from the front. One with no area is left out.
  void add_face(std::span<const FaceCorner> corners, const Material& material);
  void add_face(std::initializer_list<FaceCorner> corners, const Material& material) {
    add_face(std::span(corners), material);
  }

  /// Makes a level of the triangles added since the last one, drawn out to `farthest` metres.
  void end_level(float farthest);

  /// Triangles not yet in a level become one that is drawn at any distance.
  [[nodiscard]] Mesh finish() &&;

 private:
  [[nodiscard]] std::uint32_t indices_in_levels() const;

  Mesh mesh_;
};

}  // namespace sprawl
