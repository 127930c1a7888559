// The still water of a square of the world, which the water pass draws in place of the meshes.
#pragma once

#include <algorithm>
#include <span>

#include "assets/mesh.hpp"

namespace sprawl {

struct WaterSheet {
  Rect square;
  Box bounds;                 ///< Like the corners, relative to the square's.
  std::vector<Vec3> corners;  ///< Three for each triangle.
};

/// Takes the water out of a piece's mesh, and adds that of its finest level to `sheets`.
inline void take_water(Mesh& mesh, const Rect& square, std::vector<WaterSheet>& sheets) {
  WaterSheet sheet{.square = square};
  std::vector<std::uint32_t> dry;
  for (MeshLevel& level : mesh.levels) {
    const auto first = static_cast<std::uint32_t>(dry.size());
    for (const std::uint32_t index :
         std::span(mesh.indices).subspan(level.first_index, level.index_count)) {
      const Vertex& vertex = mesh.vertices[index];
      if (vertex.material.surface != Surface::water) {
        dry.push_back(index);
      } else if (&level == &mesh.levels.front()) {
        sheet.bounds.add(sheet.corners.emplace_back(vertex.position));
      }
    }
    level.first_index = first;
    level.index_count = dry.size() - first;
  }
  mesh.indices = std::move(dry);
  if (mesh.indices.empty()) {
    mesh = {};
  }
  if (!sheet.corners.empty()) {
    sheets.push_back(std::move(sheet));
  }
}

}  // namespace sprawl
