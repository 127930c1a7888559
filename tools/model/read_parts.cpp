// Assimp's meshes as ours: triangles only, with normals, four weights a vertex and morph deltas.
#include <algorithm>
#include <numeric>
#include <set>

#include "model/assimp_scene.hpp"
#include "model/image.hpp"
#include "model/model_limits.hpp"
#include "model/placing.hpp"

namespace sprawl {
namespace {

Colour colour_of(const aiColor4D& colour, bool linear) {
  const auto encode = linear ? to_srgb : to_byte;
  return {encode(colour.r), encode(colour.g), encode(colour.b), to_byte(colour.a)};
}

Result<std::vector<std::uint32_t>> triangles_of(const aiMesh& given, SceneReading& reading) {
  std::vector<std::uint32_t> corners;
  for (const aiFace& face : std::span(given.mFaces, given.mNumFaces)) {
    if (face.mNumIndices != 3) {
      reading.warn("points and lines are left out");
      continue;
    }
    corners.append_range(std::span(face.mIndices, 3));
  }
  if (!corners.empty() && std::ranges::max(corners) >= given.mNumVertices) {
    return fail("the mesh '{}' names a vertex that it does not have", given.mName.C_Str());
  }
  return corners;
}

/// For each vertex, the area-weighted normal of its triangles.
std::vector<Vec3> computed_normals(std::span<const std::uint32_t> indices, std::size_t count,
                                   const auto& position) {
  std::vector<Vec3> normals(count, Vec3(0.0F));
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const Vec3 corner = position(indices[first]);
    const Vec3 normal =
        glm::cross(position(indices[first + 1]) - corner, position(indices[first + 2]) - corner);
    for (const std::uint32_t index : indices.subspan(first, 3)) {
      normals[index] += normal;
    }
  }
  std::ranges::transform(normals, normals.begin(), unit_or_up);
  return normals;
}

VertexWeights heaviest_four(std::vector<std::pair<float, std::uint16_t>> influences) {
  std::ranges::sort(influences, std::greater());
  influences.resize(std::min<std::size_t>(influences.size(), 4));
  double total = 0.0;
  for (const auto& [weight, bone] : influences) {
    total += weight;
  }
  VertexWeights made;
  int left = 65'535;
  for (std::size_t index = influences.size(); index-- > 0;) {
    const int share =
        index == 0 ? left : static_cast<int>(influences[index].first / total * 65'535);
    made.bones.at(index) = influences[index].second;
    made.weights.at(index) = static_cast<std::uint16_t>(share);
    left -= share;
  }
  return made;
}

/// A vertex that no bone holds is left with no weights.
Result<> read_skin(const aiMesh& given, std::span<const std::uint32_t> sources,
                   SceneReading& reading, SourcePart& part) {
  std::vector<std::vector<std::pair<float, std::uint16_t>>> influences(given.mNumVertices);
  for (const aiBone* bone : std::span(given.mBones, given.mNumBones)) {
    const auto node = reading.nodes.find(bone->mName.C_Str());
    if (node == reading.nodes.end()) {
      reading.warn(fmt::format("the joint '{}' is not in the scene", bone->mName.C_Str()));
      continue;
    }
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mWeight > 0.0F && std::isfinite(weight.mWeight)) {
        influences.at(weight.mVertexId).emplace_back(weight.mWeight, part.bones.size());
      }
    }
    part.bones.push_back({node->second, to_matrix(bone->mOffsetMatrix)});
    if (!is_finite(part.bones.back().inverse_bind)) {
      return fail("the bind pose of the joint '{}' is not a number", bone->mName.C_Str());
    }
  }
  if (!part.bones.empty()) {
    for (const std::uint32_t source : sources) {
      part.mesh.skin.push_back(heaviest_four(influences[source]));
    }
  }
  return {};
}

/// A morph target. Either list may be null.
struct Shape {
  unsigned vertices = 0;
  const aiVector3D* places = nullptr;
  const aiVector3D* normals = nullptr;
  bool relative = false;  ///< `places` are offsets.
};

std::vector<Shape> shapes_of(const aiMesh& given, const SceneReading& reading) {
  std::vector<Shape> shapes;
  for (const aiAnimMesh* target : std::span(given.mAnimMeshes, given.mNumAnimMeshes)) {
    shapes.push_back({target->mNumVertices, target->mVertices, target->mNormals});
  }
  const auto meshes_of = [&](const std::string& name) {
    const aiNode* node = reading.scene.mRootNode->FindNode(name.c_str());
    std::vector<const aiMesh*> meshes(node == nullptr ? 0 : node->mNumMeshes);
    for (std::size_t index = 0; index < meshes.size(); ++index) {
      meshes[index] = reading.scene.mMeshes[node->mMeshes[index]];
    }
    return meshes;
  };
  for (const ColladaMorph& morph : reading.collada.morphs) {
    const std::vector<const aiMesh*> own = meshes_of(morph.node);
    const std::size_t place = std::ranges::find(own, &given) - own.begin();
    if (place == own.size() || !shapes.empty()) {
      continue;
    }
    for (const std::string& name : morph.targets) {
      const std::vector<const aiMesh*> others = meshes_of(name);
      Shape& shape = shapes.emplace_back(given.mNumVertices);
      if (others.size() == own.size()) {
        const aiMesh& target = *others[place];
        shape = {target.mNumVertices, target.mVertices, morph.relative ? nullptr : target.mNormals,
                 morph.relative};
      }
    }
  }
  return shapes;
}

Result<> read_morphs(const aiMesh& given, std::span<const Shape> shapes,
                     std::span<const std::uint32_t> sources, Mesh& mesh) {
  if (sources.size() * shapes.size() > model_limits::morph_deltas) {
    return fail("its morph targets hold more than {} vertices", model_limits::morph_deltas);
  }
  for (std::uint32_t index = 0; index < shapes.size(); ++index) {
    const Shape& target = shapes[index];
    if (target.vertices != given.mNumVertices) {
      return fail("a morph target of '{}' has the wrong number of vertices", given.mName.C_Str());
    }
    const aiVector3D* places = target.places != nullptr ? target.places : given.mVertices;
    const auto position = [&](std::size_t vertex) {
      return to_vector(places[sources[vertex]]) +
             (target.relative ? mesh.vertices[vertex].position : Vec3(0.0F));
    };
    const std::vector<Vec3> flat = computed_normals(mesh.indices, sources.size(), position);
    MorphTarget& morph = mesh.morphs.emplace_back(index);
    for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
      const std::uint32_t source = sources[vertex];
      MorphDelta& delta =
          morph.deltas.emplace_back(position(vertex) - mesh.vertices[vertex].position);
      if (!given.HasNormals()) {
        delta.normal = flat[vertex] - normal_of(mesh.vertices[vertex]);
      } else if (target.normals != nullptr) {
        delta.normal = to_vector(target.normals[source] - given.mNormals[source]);
      }
      if (!is_finite(delta.position) || !is_finite(delta.normal)) {
        return fail("a morph target of '{}' is not a number", given.mName.C_Str());
      }
    }
  }
  return {};
}

Result<SourcePart> read_part(const aiMesh& given, SceneReading& reading) {
  SourcePart part{.material = given.mMaterialIndex};
  Result<std::vector<std::uint32_t>> corners = triangles_of(given, reading);
  SPRAWL_TRY(corners);
  // Which of Assimp's vertices each of ours is. With no normals, triangles are flat and share none.
  std::vector<std::uint32_t> sources(given.HasNormals() ? given.mNumVertices : corners->size());
  std::ranges::iota(sources, 0U);
  if (!given.HasNormals()) {
    std::swap(sources, *corners);
  }
  Mesh& mesh = part.mesh;
  mesh.indices = std::move(*corners);
  const auto position = [&](std::size_t at) { return to_vector(given.mVertices[sources[at]]); };
  const std::vector<Vec3> computed = computed_normals(mesh.indices, sources.size(), position);
  const std::uint32_t wanted_set = reading.model.materials.at(part.material).uv_set;
  const std::uint32_t set = given.HasTextureCoords(wanted_set) ? wanted_set : 0;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const std::uint32_t source = sources[index];
    Vertex& vertex = mesh.vertices.emplace_back(position(index));
    if (!is_finite(vertex.position)) {
      return fail("the mesh '{}' has a position that is not a number", given.mName.C_Str());
    }
    const Vec3 normal = given.HasNormals() ? to_vector(given.mNormals[source]) : Vec3(0.0F);
    set_normal(vertex, glm::length(normal) > 1e-6F ? normal : computed[index]);
    if (given.HasTextureCoords(set) && is_finite(to_vector(given.mTextureCoords[set][source]))) {
      vertex.uv = {given.mTextureCoords[set][source].x, 1.0F - given.mTextureCoords[set][source].y};
    }
    if (given.HasVertexColors(0)) {
      vertex.material.colour = colour_of(given.mColors[0][source], reading.gltf != nullptr);
    }
  }
  SPRAWL_TRY(read_skin(given, sources, reading, part));
  SPRAWL_TRY(read_morphs(given, shapes_of(given, reading), sources, mesh));
  return part;
}

/// The parts of one node share their weights.
void add_morph_weights(SceneReading& reading, ModelNode& node) {
  std::vector<float>& weights = reading.model.morph_weights;
  node.first_morph_weight = static_cast<std::uint32_t>(weights.size());
  for (const std::uint32_t part : node.parts) {
    const aiMesh& given = *reading.scene.mMeshes[part];
    const std::size_t count = reading.model.parts[part].mesh.morphs.size();
    for (std::size_t index = weights.size() - node.first_morph_weight; index < count; ++index) {
      weights.push_back(reading.gltf != nullptr ? given.mAnimMeshes[index]->mWeight : 0.0F);
    }
  }
}

}  // namespace

Result<> read_parts(SceneReading& reading) {
  SourceModel& model = reading.model;
  std::set<std::uint32_t> joints;
  for (const aiMesh* given : std::span(reading.scene.mMeshes, reading.scene.mNumMeshes)) {
    Result<SourcePart> part = read_part(*given, reading);
    SPRAWL_TRY(part);
    for (const Bone& bone : part->bones) {
      joints.insert(bone.joint);
    }
    model.parts.push_back(std::move(*part));
  }
  model.skin_joints = static_cast<std::uint32_t>(joints.size());
  std::uint64_t triangles = 0;
  std::uint64_t deltas = 0;
  for (ModelNode& node : model.nodes) {
    std::erase_if(node.parts, [&](auto part) { return model.parts.at(part).mesh.indices.empty(); });
    for (const std::uint32_t part : node.parts) {
      const Mesh& mesh = model.parts[part].mesh;
      triangles += mesh.indices.size() / 3;
      deltas += mesh.vertices.size() * mesh.morphs.size();
    }
    add_morph_weights(reading, node);
  }
  if (triangles > model_limits::triangles) {
    return fail("it has {} triangles, and the limit is {}", triangles, model_limits::triangles);
  }
  if (deltas > model_limits::morph_deltas) {
    return fail("its morph targets hold more than {} vertices", model_limits::morph_deltas);
  }
  return {};
}

}  // namespace sprawl
