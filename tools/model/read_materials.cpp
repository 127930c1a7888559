// Assimp's materials as metal-roughness ones. Older formats give a diffuse colour and a shininess.
#include <assimp/GltfMaterial.h>

#include <algorithm>

#include "model/assimp_scene.hpp"
#include "model/model_limits.hpp"

namespace sprawl {
namespace {

constexpr std::array slot_names{"colour", "metal or roughness", "normal", "occlusion", "emissive"};

template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index,
               const Value& fallback) {
  Value value = fallback;
  return material.Get(key, type, index, value) == AI_SUCCESS ? value : fallback;
}

float within(float value, float least, float most) {
  return value >= least ? std::min(value, most) : least;  // Also for what is not a number.
}

Vec3 colour_within(const aiColor4D& colour, float most) {
  return {within(colour.r, 0.0F, most), within(colour.g, 0.0F, most), within(colour.b, 0.0F, most)};
}

/// Assimp's pixels as a TGA file.
Bytes as_tga(const aiTexture& texture) {
  constexpr std::uint16_t from_top_with_alpha = 0x2820;
  Bytes file = to_bytes(std::array<std::uint16_t, 9>{
      0, 2, 0, 0, 0, 0, static_cast<std::uint16_t>(texture.mWidth),
      static_cast<std::uint16_t>(texture.mHeight), from_top_with_alpha});
  file.append_range(std::as_bytes(std::span(texture.pcData, texture.mWidth * texture.mHeight)));
  return file;
}

/// Assimp turns about the image's centre, with v up; this is about the corner, with v down.
std::array<Vec3, 2> transform_of(const aiUVTransform& given) {
  const float cosine = std::cos(-given.mRotation);
  const float sine = std::sin(-given.mRotation);
  const Vec2 scale(given.mScaling.x, given.mScaling.y);
  const float u = given.mTranslation.x - 0.5F * scale.x * (1.0F - cosine + sine);
  const float v = 0.5F * scale.y * (sine + cosine - 1.0F) + 1.0F - scale.y - given.mTranslation.y;
  return {Vec3(cosine * scale.x, sine * scale.y, u), Vec3(-sine * scale.x, cosine * scale.y, v)};
}

Wrap wrap_of(int mode) {
  return mode == aiTextureMapMode_Mirror  ? Wrap::mirror
         : mode == aiTextureMapMode_Clamp ? Wrap::clamp
                                          : Wrap::repeat;
}

/// Exporters often repeat a set of texture coordinates, or name one that the mesh lacks.
bool sets_agree(const aiMesh& mesh, unsigned first, unsigned second) {
  const auto coordinates = [&](unsigned set) {
    const aiVector3D* list = mesh.mTextureCoords[mesh.HasTextureCoords(set) ? set : 0];
    return std::span(list, list == nullptr ? 0 : mesh.mNumVertices);
  };
  return std::ranges::equal(coordinates(first), coordinates(second));
}

class MaterialReader {
 public:
  MaterialReader(SceneReading& reading, const FileFinder& finder, const aiMaterial& given,
                 std::span<const aiMesh* const> meshes)
      : reading_(reading), finder_(finder), given_(given), meshes_(meshes) {}

  SourceMaterial read() {
    read_textures();
    read_colours();
    if (reading_.gltf != nullptr) {
      read_gltf_factors();
    } else {
      read_older_factors();
    }
    made_.suit_texture_to_alpha();
    made_.name = given_.GetName().C_Str();
    return made_;
  }

 private:
  using Types = std::initializer_list<aiTextureType>;

  TextureRecipe& recipe(TextureSlot slot) { return made_.recipes.at(std::to_underlying(slot)); }

  std::int32_t image_number(const std::string& reference) {
    std::vector<SourceImage>& images = reading_.model.images;
    const auto known = std::ranges::find(images, reference, &SourceImage::reference);
    if (known != images.end()) {
      return static_cast<std::int32_t>(known - images.begin());
    }
    SourceImage& image = images.emplace_back(reference);
    const bool may_be_embedded = reading_.gltf == nullptr || reference.starts_with('*');
    const aiTexture* inside =
        may_be_embedded ? reading_.scene.GetEmbeddedTexture(reference.c_str()) : nullptr;
    if (inside == nullptr) {
      image.file = finder_.image(reference).string();
    } else if (inside->mHeight == 0) {
      image.embedded.assign_range(
          std::span(reinterpret_cast<const std::byte*>(inside->pcData), inside->mWidth));
    } else {
      image.embedded = as_tga(*inside);
    }
    return static_cast<std::int32_t>(images.size() - 1);
  }

  /// The image of the first of `types` that has one, or -1. The first for a slot says how it lies.
  std::int32_t take(TextureSlot slot, Types types) {
    constexpr int gl_nearest = 9728;
    for (const aiTextureType type : types) {
      const aiString reference = property(given_, AI_MATKEY_TEXTURE(type, 0), aiString());
      if (reference.length == 0) {
        continue;
      }
      const auto set = static_cast<std::uint32_t>(property(given_, AI_MATKEY_UVWSRC(type, 0), 0));
      const auto agree = [&](const aiMesh* mesh) { return sets_agree(*mesh, set, made_.uv_set); };
      if (std::ranges::all_of(made_.recipes, &TextureRecipe::empty)) {
        made_.uv_set = set;
      } else if (set != made_.uv_set && !std::ranges::all_of(meshes_, agree)) {
        reading_.warn(fmt::format(
            "the {} map of the material '{}' is left out, since it lies on a second set of texture "
            "coordinates",
            slot_names.at(std::to_underlying(slot)), given_.GetName().C_Str()));
        continue;
      }
      if (recipe(slot).empty()) {
        TextureUse& use = made_.material.textures.at(std::to_underlying(slot));
        use.transform =
            transform_of(property(given_, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform()));
        use.wrap = {wrap_of(property(given_, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                    wrap_of(property(given_, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))};
        use.nearest = property(given_, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == gl_nearest;
        recipe(slot).crisp = use.nearest;
      }
      return image_number(reference.C_Str());
    }
    return -1;
  }

  /// `type`, if the name of its file has `word` in it.
  [[nodiscard]] aiTextureType if_named(aiTextureType type, std::string_view word) const {
    const std::vector<std::string> steps =
        path_steps(property(given_, AI_MATKEY_TEXTURE(type, 0), aiString()).C_Str());
    return !steps.empty() && lower_case(steps.back()).contains(word) ? type : aiTextureType_NONE;
  }

  void fill(TextureSlot slot, TextureRole role, Types first, Types second = {}) {
    recipe(slot).role = role;
    recipe(slot).image = take(slot, first);
    recipe(slot).second = take(slot, second);
  }

  void read_textures() {
    using enum TextureSlot;
    fill(base_colour, TextureRole::colour, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
         {aiTextureType_OPACITY});
    if (reading_.gltf != nullptr) {
      fill(metal_roughness, TextureRole::data, {aiTextureType_METALNESS});
    } else {
      // Blender writes roughness as shininess, which is its opposite elsewhere.
      fill(metal_roughness, TextureRole::roughness_and_metal,
           {aiTextureType_DIFFUSE_ROUGHNESS, if_named(aiTextureType_SHININESS, "rough")},
           {aiTextureType_METALNESS});
    }
    fill(normal, TextureRole::normal,
         {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
    fill(emissive, TextureRole::colour, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
    if (reading_.gltf != nullptr) {
      fill(occlusion, TextureRole::data, {aiTextureType_LIGHTMAP});
    } else {
      fill(occlusion, TextureRole::data, {aiTextureType_AMBIENT_OCCLUSION});
    }
  }

  void read_colours() {
    constexpr float brightest = 1e4F;
    ModelMaterial& material = made_.material;
    const aiColor4D diffuse = property(given_, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1.0F));
    material.base_colour = Vec4(colour_within(diffuse, 1.0F), within(diffuse.a, 0.0F, 1.0F));
    material.emissive =
        colour_within(property(given_, AI_MATKEY_COLOR_EMISSIVE, aiColor4D(0.0F)), brightest) *
        within(property(given_, AI_MATKEY_EMISSIVE_INTENSITY, 1.0F), 0.0F, brightest);
    material.two_sided = property(given_, AI_MATKEY_TWOSIDED, 0) != 0;
  }

  void read_gltf_factors() {
    ModelMaterial& material = made_.material;
    material.metallic = within(property(given_, AI_MATKEY_METALLIC_FACTOR, 1.0F), 0.0F, 1.0F);
    material.roughness = within(property(given_, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F), 0.0F, 1.0F);
    if (const float gloss = property(given_, AI_MATKEY_GLOSSINESS_FACTOR, -1.0F); gloss >= 0.0F) {
      material.metallic = 0.0F;
      material.roughness = within(1.0F - gloss, 0.3F, 1.0F);
    }
    material.normal_scale =
        property(given_, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1.0F);
    material.occlusion_strength =
        property(given_, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1.0F);
    material.unlit = property(given_, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
    material.alpha_cutoff = property(given_, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
    const aiString mode = property(given_, AI_MATKEY_GLTF_ALPHAMODE, aiString());
    material.alpha = mode == aiString("BLEND")  ? AlphaMode::blend
                     : mode == aiString("MASK") ? AlphaMode::mask
                                                : AlphaMode::opaque;
    // Glass that would refract is blended instead, which at least can be seen through.
    if (property(given_, AI_MATKEY_TRANSMISSION_FACTOR, 0.0F) > 0.5F &&
        material.alpha == AlphaMode::opaque) {
      material.alpha = AlphaMode::blend;
      material.base_colour.a = 0.3F;
    }
  }

  void read_older_factors() {
    ModelMaterial& material = made_.material;
    if (recipe(TextureSlot::base_colour).image >= 0) {
      material.base_colour = Vec4(1.0F);  // In these formats a texture replaces the colour.
    }
    if (recipe(TextureSlot::emissive).image >= 0 && material.emissive == Vec3(0.0F)) {
      material.emissive = Vec3(1.0F);
    }
    // The width of a Blinn-Phong highlight, as a roughness.
    const float shininess = within(property(given_, AI_MATKEY_SHININESS, 0.0F), 0.0F, 1e4F);
    material.roughness = std::max(0.35F, std::pow(2.0F / (shininess + 2.0F), 0.25F));
    // Assimp makes up a roughness for any FBX material, but a metal factor only comes with a real
    // one.
    const float metallic = property(given_, AI_MATKEY_METALLIC_FACTOR, -1.0F);
    material.metallic = within(metallic, 0.0F, 1.0F);
    if (metallic >= 0.0F) {
      material.roughness =
          within(property(given_, AI_MATKEY_ROUGHNESS_FACTOR, material.roughness), 0.0F, 1.0F);
    }
    const TextureRecipe& maps = recipe(TextureSlot::metal_roughness);
    material.roughness = maps.image >= 0 ? 1.0F : material.roughness;
    material.metallic = maps.second >= 0 ? 1.0F : material.metallic;
    // Exporters disagree on which end is opaque, and nobody means to model the invisible.
    const float opacity = property(given_, AI_MATKEY_OPACITY, 1.0F);
    material.base_colour.a = opacity > 0.0F && opacity < 1.0F ? opacity : 1.0F;
    material.alpha = material.base_colour.a < 1.0F                  ? AlphaMode::blend
                     : recipe(TextureSlot::base_colour).second >= 0 ? AlphaMode::mask
                                                                    : AlphaMode::opaque;
  }

  SceneReading& reading_;
  const FileFinder& finder_;
  const aiMaterial& given_;
  std::span<const aiMesh* const> meshes_;  ///< That have the material.
  SourceMaterial made_;
};

}  // namespace

Result<> read_materials(SceneReading& reading, const FileFinder& finder) {
  const aiScene& scene = reading.scene;
  if (scene.mNumMaterials > model_limits::materials + 1) {  // Assimp adds a default.
    return fail("it has more than {} materials", model_limits::materials);
  }
  std::vector<std::vector<const aiMesh*>> users(scene.mNumMaterials);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    users.at(mesh->mMaterialIndex).push_back(mesh);
  }
  for (unsigned index = 0; index < scene.mNumMaterials; ++index) {
    const aiMaterial& given = *scene.mMaterials[index];
    // A mesh with no material is pale and matte. glTF would have it be rough metal.
    const bool invented = reading.gltf != nullptr
                              ? index + 1 == scene.mNumMaterials
                              : given.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
    reading.model.materials.push_back(
        !users[index].empty() && !invented
            ? MaterialReader(reading, finder, given, users[index]).read()
            : SourceMaterial{{.base_colour{0.8F, 0.8F, 0.8F, 1.0F}}});
  }
  return {};
}

}  // namespace sprawl
