// What a plug-in's importer makes of a model file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "core/error.hpp"

namespace sprawl {

/// Triangles of one material, in metres, with +Y up and the front towards -Z.
struct ImportedPart {
  std::string name;  ///< Parts with one name make one node of the model's prefab.
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< One for each position, or none for flat triangles.
  std::vector<Vec2> uvs;      ///< One for each position, or none. The image's top left is zero.
  std::vector<std::uint32_t> indices;  ///< Three to a triangle, counter-clockwise from the front.
  Colour colour;                       ///< An alpha below 255 lets light through.
  std::string texture;  ///< An image file, from the model's folder, which multiplies the colour.
  float metallic = 0.0F;
  float roughness = 0.8F;
};

struct ImportedModel {
  std::vector<ImportedPart> parts;
};

/// Takes the whole file. An error gives the place and the cause; the engine adds the file's name.
/// It runs in a process of its own, so it can keep nothing, and must not log.
using ModelReader = std::function<Result<ImportedModel>(std::span<const std::byte> file)>;

}  // namespace sprawl
