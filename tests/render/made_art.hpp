// Imported art that is written from formulas, with no importer.
#pragma once

#include <map>

#include "assets/art_source.hpp"
#include "render/studio.hpp"

namespace sprawl {

struct MadeArt : ArtSource {
  std::map<std::string, Mesh, std::less<>> meshes;
  std::map<std::string, Texture, std::less<>> textures;
  std::map<std::string, Rig, std::less<>> rigs;

  template <class Piece>
  static Result<Piece> find(const std::map<std::string, Piece, std::less<>>& pieces,
                            std::string_view name) {
    const auto found = pieces.find(name);
    return found != pieces.end() ? Result<Piece>(found->second) : fail("there is no '{}'", name);
  }
  [[nodiscard]] Result<Mesh> mesh(std::string_view name) const override {
    return find(meshes, name);
  }
  [[nodiscard]] Result<Prefab> prefab(std::string_view name) const override {
    return find<Prefab>({}, name);
  }
  [[nodiscard]] Result<Texture> texture(std::string_view name) const override {
    return find(textures, name);
  }
  [[nodiscard]] Result<Rig> rig(std::string_view name) const override { return find(rigs, name); }
};

/// A square of 2 m that faces +Z, with (0, 0) of its textures at the top left.
inline Mesh card(const ModelMaterial& material, Colour colour = {}) {
  MeshBuilder builder;
  builder.add_face(
      {{{-1, -1, 0}, {0, 1}}, {{1, -1, 0}, {1, 1}}, {{1, 1, 0}, {1, 0}}, {{-1, 1, 0}, {0, 0}}},
      {colour, Surface::imported});
  Mesh mesh = std::move(builder).finish();
  mesh.materials = {material};
  return mesh;
}

/// One texel, or four in rows from the top.
inline Texture texture_of(const std::vector<Colour>& texels, bool srgb = true) {
  const std::span bytes = std::as_bytes(std::span(texels));
  const std::uint32_t side = texels.size() == 1 ? 1 : 2;
  Texture texture{TextureFormat::rgba8, srgb, side, side, {Bytes(bytes.begin(), bytes.end())}};
  texture.levels.resize(side, Bytes(bytes.begin(), bytes.begin() + 4));
  return texture;
}

inline ModelMaterial with_map(ModelMaterial material, TextureSlot slot, TextureUse use) {
  material.textures[std::to_underlying(slot)] = std::move(use);
  return material;
}

/// From +Z, in white light.
inline Frame facing_cards(double distance = 4.0) {
  return {.camera = {.position = {0, 0, distance}}, .studio = true};
}

}  // namespace sprawl
