#include "model/gltf_extensions.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "model/model_limits.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::json;
using Pointer = Json::json_pointer;

constexpr std::array left_to_assimp{"KHR_texture_transform", "KHR_materials_unlit",
                                    "KHR_materials_emissive_strength", "KHR_materials_transmission",
                                    "KHR_materials_pbrSpecularGlossiness"};
constexpr std::array resolved_by_us{"KHR_mesh_quantization", "EXT_meshopt_compression",
                                    "KHR_meshopt_compression", "EXT_mesh_gpu_instancing",
                                    "EXT_texture_webp"};
constexpr std::string_view draco = "KHR_draco_mesh_compression";

/// A file may hold each mesh both packed and plain.
bool needs_draco(Json& root) {
  const Pointer packed(fmt::format("/extensions/{}", draco));
  for (Json& mesh : items(root, "meshes")) {
    for (const Json& primitive : items(mesh, "primitives")) {
      const auto positions = primitive.value(Pointer("/attributes/POSITION"), std::size_t{0});
      if (primitive.contains(packed) &&
          !root.at("accessors").at(positions).contains("bufferView")) {
        return true;
      }
    }
  }
  return false;
}

void choose_images(Json& root) {
  for (Json& texture : items(root, "textures")) {
    for (const char* name : {"EXT_texture_webp", "KHR_texture_basisu"}) {
      const Pointer source(fmt::format("/extensions/{}/source", name));
      if (!texture.contains("source") && texture.contains(source)) {
        texture["source"] = texture[source];
      }
    }
    texture.erase("extensions");
  }
}

/// A texture's transform may name another set of coordinates than the texture does.
void choose_coordinates(Json& object, int levels) {
  const Pointer set("/extensions/KHR_texture_transform/texCoord");
  if (object.contains(set)) {
    object["texCoord"] = object[set];
  }
  for (Json& member : object) {
    if (member.is_object() && levels > 0) {
      choose_coordinates(member, levels - 1);
    }
  }
}

/// A node for each instance of `mesh`.
Result<Json> instances_of(const Json& mesh, const Json& attributes, const GltfBuffers& buffers) {
  struct Part {
    const char* attribute;
    const char* key;
    std::size_t width;
  };
  Json nodes = Json::array();
  for (const auto& [attribute, key, width] : {Part{"TRANSLATION", "translation", 3},
                                              {"ROTATION", "rotation", 4},
                                              {"SCALE", "scale", 3}}) {
    const Result<std::vector<float>> numbers = attributes.contains(attribute)
                                                   ? buffers.floats(attributes[attribute])
                                                   : std::vector<float>();
    SPRAWL_TRY(numbers);
    if (numbers->size() / width > model_limits::nodes) {
      return fail("it has more than {} nodes, counting each instance", model_limits::nodes);
    }
    for (std::size_t index = 0; index < numbers->size() / width; ++index) {
      const float* first = numbers->data() + index * width;
      nodes[index][key] = std::vector(first, first + width);
      nodes[index]["mesh"] = mesh;
    }
  }
  return nodes;
}

Result<> expand_instances(Json& root, const GltfBuffers& buffers) {
  const Pointer attributes("/extensions/EXT_mesh_gpu_instancing/attributes");
  for (std::size_t index = items(root, "nodes").size(); index-- > 0;) {
    Json& nodes = root["nodes"];
    if (!nodes[index].contains(attributes) || !nodes[index].contains("mesh")) {
      continue;
    }
    Result<Json> instances = instances_of(nodes[index]["mesh"], nodes[index][attributes], buffers);
    SPRAWL_TRY(instances);
    for (Json& instance : *instances) {
      nodes[index].erase("mesh");
      nodes[index]["children"].push_back(nodes.size());
      nodes.push_back(std::move(instance));
    }
    if (nodes.size() > model_limits::nodes) {
      return fail("it has more than {} nodes, counting each instance", model_limits::nodes);
    }
  }
  return {};
}

}  // namespace

Result<> resolve_extensions(Json& root, const GltfBuffers& buffers,
                            std::vector<std::string>& warnings) {
  for (const Json& entry : items(root, "extensionsRequired")) {
    const std::string name = entry;
    if (!std::ranges::contains(left_to_assimp, name) &&
        !std::ranges::contains(resolved_by_us, name) && name != draco) {
      warnings.push_back(fmt::format("the extension {} is ignored", name));
    }
  }
  if (needs_draco(root)) {
    return fail(
        "its meshes are compressed with Draco, which Sprawl cannot unpack; export it again with "
        "compression turned off");
  }
  root.erase("extensionsRequired");
  root["extensionsUsed"] = left_to_assimp;
  choose_images(root);
  for (Json& material : items(root, "materials")) {
    choose_coordinates(material, 3);
  }
  return expand_instances(root, buffers);
}

}  // namespace sprawl
