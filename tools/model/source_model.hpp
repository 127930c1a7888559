// A model as its file has it, in a form that is the same for every format.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "assets/rig.hpp"
#include "core/bytes.hpp"

namespace sprawl {

/// An image is embedded, or in a file, or neither if it could not be found.
struct SourceImage {
  std::string reference;  ///< As the model has it.
  std::string file;
  Bytes embedded;

  void members(this auto& self, auto& visit) { visit(self.reference, self.file, self.embedded); }
};

enum class TextureRole : std::uint8_t {
  colour,
  colour_and_alpha,  ///< `second` is an opacity map, if there is one.
  normal,            ///< A grey image is taken for heights.
  data,
  roughness_and_metal,  ///< Two grey images, either of which may be absent.
};

/// How a cooked texture is made. The numbers are of images; -1 is none.
struct TextureRecipe {
  std::int32_t image = -1;
  std::int32_t second = -1;
  TextureRole role = TextureRole::colour;
  bool crisp = false;       ///< Pixel art, which compression would spoil.
  std::uint8_t cutoff = 0;  ///< Of a mask: the alpha from which a texel shows.

  [[nodiscard]] bool empty() const { return image < 0 && second < 0; }
  bool operator==(const TextureRecipe&) const = default;
};

struct SourceMaterial {
  ModelMaterial material;  ///< Its textures have no names yet.
  std::array<TextureRecipe, texture_slot_count> recipes;
  std::uint32_t uv_set = 0;
  std::string name;

  void suit_texture_to_alpha() {
    TextureRecipe& recipe = recipes[std::to_underlying(TextureSlot::base_colour)];
    const float least = material.alpha_cutoff / std::max(material.base_colour.a, 1e-3F);
    recipe.role =
        material.alpha == AlphaMode::opaque ? TextureRole::colour : TextureRole::colour_and_alpha;
    recipe.cutoff =
        material.alpha == AlphaMode::mask
            ? static_cast<std::uint8_t>(std::ceil(255.0F * std::clamp(least, 0.0F, 1.0F)))
            : 0;
  }
  void members(this auto& self, auto& visit) {
    visit(self.material, self.recipes, self.uv_set, self.name);
  }
};

/// Triangles of one material. The mesh has no levels, and its skin and morphs count from zero.
struct SourcePart {
  Mesh mesh;
  std::uint32_t material = 0;
  std::vector<Bone> bones;  ///< Their joints are nodes.

  void members(this auto& self, auto& visit) { visit(self.mesh, self.material, self.bones); }
};

struct ModelNode {
  std::string name;
  std::int32_t parent = -1;  ///< An earlier node.
  Mat4 local{1.0F};
  JointPose pose;  ///< The same, but for any shear.
  std::vector<std::uint32_t> parts;
  std::uint32_t first_morph_weight = 0;

  void members(this auto& self, auto& visit) {
    visit(self.name, self.parent, self.local, self.pose, self.parts, self.first_morph_weight);
  }
};

/// A file that the model needs.
struct SourceFile {
  std::string reference;
  std::string file;  ///< Empty if it could not be found.

  void members(this auto& self, auto& visit) { visit(self.reference, self.file); }
};

struct SourceModel {
  std::vector<ModelNode> nodes;  ///< The first is ours, and only turns the file's axes.
  std::vector<SourcePart> parts;
  std::vector<SourceMaterial> materials;
  std::vector<SourceImage> images;
  std::vector<float> morph_weights;
  std::vector<Clip> clips;  ///< Their joints are nodes.
  float metres_per_unit = 1.0F;
  std::uint32_t skin_joints = 0;
  std::vector<SourceFile> side_files;  ///< Buffers and material libraries.
  std::vector<std::string> warnings;

  void members(this auto& self, auto& visit) {
    visit(self.nodes, self.parts, self.materials, self.images, self.morph_weights, self.clips,
          self.metres_per_unit, self.skin_joints, self.side_files, self.warnings);
  }
};

}  // namespace sprawl
