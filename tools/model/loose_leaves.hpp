// Finds the leaves of an imported plant, and thins them out for its coarser levels.
#pragma once

#include "assets/mesh.hpp"

namespace sprawl {

/// Leaves are many small, unconnected pieces with two sides or a mask, which face every way.
/// Collapsing their edges would strip the crown, so a level keeps some and makes those larger.
class LooseLeaves {
 public:
  /// `mesh` is welded and has one level. Skinned ones, and any that is no plant, have no leaves.
  explicit LooseLeaves(const Mesh& mesh);

  [[nodiscard]] std::size_t count() const { return leaves_.size(); }
  /// Metres across a leaf, on average.
  [[nodiscard]] float span() const { return span_; }
  /// The triangles that belong to no leaf.
  [[nodiscard]] const std::vector<std::uint32_t>& wood() const { return wood_; }

  /// One leaf in `step`, evenly through the crown, with the area of all. Their vertices are added
  /// to `mesh`, and their triangles returned.
  [[nodiscard]] std::vector<std::uint32_t> thin(Mesh& mesh, std::size_t step) const;

  struct Piece {
    std::vector<std::uint32_t> indices;
    Box bounds;
    Vec3 facing{};      ///< The sum of its triangles' normals, each as long as its area.
    float area = 0.0F;  ///< Square metres.
  };

 private:
  std::vector<Piece> leaves_;  ///< Neighbours in the crown are neighbours here.
  std::vector<std::uint32_t> wood_;
  Box crown_;
  float span_ = 0.0F;
};

}  // namespace sprawl
