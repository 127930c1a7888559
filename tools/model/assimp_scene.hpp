// The steps that turn Assimp's scene into a `SourceModel`.
#pragma once

#include <assimp/scene.h>

#include <map>
#include <span>
#include <string>

#include "model/collada_document.hpp"
#include "model/gltf_document.hpp"

namespace sprawl {

struct SceneReading {
  const aiScene& scene;
  const GltfDocument* gltf = nullptr;  ///< Null for the other formats.
  ColladaDocument collada;             ///< Empty for the other formats.
  SourceModel model;
  std::map<std::string, std::uint32_t> nodes;         ///< By Assimp's name.
  std::map<std::uint32_t, std::uint32_t> gltf_nodes;  ///< By number in the file.

  /// Says each thing once.
  void warn(std::string warning);
};

// In this order.
[[nodiscard]] Result<> read_nodes(SceneReading& reading);
[[nodiscard]] Result<> read_materials(SceneReading& reading, const FileFinder& finder);
[[nodiscard]] Result<> read_parts(SceneReading& reading);
[[nodiscard]] Result<> read_clips(SceneReading& reading);

inline Vec3 to_vector(const aiVector3D& vector) {
  return {vector.x, vector.y, vector.z};
}

inline Mat4 to_matrix(const aiMatrix4x4& rows) {
  Mat4 matrix;
  for (unsigned entry = 0; entry < 16; ++entry) {
    matrix[static_cast<int>(entry % 4)][static_cast<int>(entry / 4)] = rows[entry / 4][entry % 4];
  }
  return matrix;
}

}  // namespace sprawl
