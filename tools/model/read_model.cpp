#include "model/read_model.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <charconv>

#include "model/assimp_scene.hpp"
#include "model/isolated.hpp"
#include "model/model_limits.hpp"
#include "model/placing.hpp"

namespace sprawl {
namespace {

/// Shows Assimp the model under a bare name, and whatever else it asks for through the finder.
class FoundFiles : public Assimp::IOSystem {
 public:
  FoundFiles(Path model, FileFinder& finder, std::vector<SourceFile>& asked)
      : model_(std::move(model)), finder_(finder), asked_(asked) {}

  bool Exists(const char* name) const override { return !find(name).empty(); }
  Assimp::IOStream* Open(const char* name, const char* mode) override {
    const Path file = find(name);
    if (file != model_ && !std::ranges::contains(asked_, name, &SourceFile::reference)) {
      asked_.push_back({name, file.string()});
    }
    return file.empty() ? nullptr : disk_.Open(file.c_str(), mode);
  }
  void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

 private:
  [[nodiscard]] Path find(std::string_view name) const {
    if (name == model_.filename().string()) {
      return model_;
    }
    return lower_case(name).ends_with(".mtl") ? finder_.side_file(name) : Path();
  }

  Assimp::DefaultIOSystem disk_;
  Path model_;
  FileFinder& finder_;
  std::vector<SourceFile>& asked_;
};

/// Left alone, Assimp would guess among its fifty formats.
void keep_one_format(Assimp::Importer& importer, const std::string& ending) {
  const std::string_view wanted = ending == ".dae"   ? "Collada"
                                  : ending == ".fbx" ? "FBX"
                                  : ending == ".obj" ? "Wavefront"
                                                     : "glTF2";
  for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
    if (!std::string_view(importer.GetImporterInfo(index)->mName).contains(wanted)) {
      importer.UnregisterLoader(importer.GetImporter(index));  // It lasts only as the process does.
    }
  }
}

void configure(Assimp::Importer& importer) {
  constexpr float crease_degrees = 40.0F;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
}

Result<> add_node(SceneReading& reading, const aiNode& node, std::int32_t parent, int depth) {
  std::vector<ModelNode>& nodes = reading.model.nodes;
  if (nodes.size() > model_limits::nodes + 1 || depth > model_limits::depth + 1) {
    return fail("it has more than {} nodes, or they nest more than {} deep", model_limits::nodes,
                model_limits::depth);
  }
  const auto index = static_cast<std::uint32_t>(nodes.size());
  const std::string name = node.mName.C_Str();
  if (name == collada_targets_node) {
    return {};
  }
  ModelNode made{name, parent, to_matrix(node.mTransformation)};
  made.pose = pose_of(made.local);
  made.parts.assign(node.mMeshes, node.mMeshes + node.mNumMeshes);
  if (std::uint32_t number = 0; reading.gltf != nullptr && name.contains(':')) {
    std::from_chars(name.data(), name.data() + name.size(), number);
    made.name = name.substr(name.find(':') + 1);
    made.pose = reading.gltf->poses.at(number).value_or(made.pose);
    reading.gltf_nodes[number] = index;
  }
  if (!is_finite(made.local)) {
    return fail("the transform of the node '{}' is not a number", made.name);
  }
  reading.nodes.emplace(name, index);
  nodes.push_back(std::move(made));
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    SPRAWL_TRY(add_node(reading, *child, static_cast<std::int32_t>(index), depth + 1));
  }
  return {};
}

/// Assimp catches its own failures to allocate, which are not the file's fault.
std::unexpected<Error> refusal(const Assimp::Importer& importer) {
  if (std::string_view(importer.GetErrorString()).contains("bad_alloc")) {
    throw std::bad_alloc();
  }
  return fail("it cannot be read: {}", importer.GetErrorString());
}

Result<SourceModel> convert(SceneReading reading, const FileFinder& finder) {
  SPRAWL_TRY(read_nodes(reading));
  SPRAWL_TRY(read_materials(reading, finder));
  SPRAWL_TRY(read_parts(reading));
  SPRAWL_TRY(read_clips(reading));
  const auto draws = [](const ModelNode& node) { return !node.parts.empty(); };
  if (reading.model.clips.empty() && std::ranges::none_of(reading.model.nodes, draws)) {
    return fail("it has no triangles and no clips");
  }
  return std::move(reading.model);
}

Result<SourceModel> read_gltf(Assimp::Importer& importer, const Path& file, FileFinder& finder) {
  const Result<GltfDocument> gltf =
      read_file(file).and_then([&](const Bytes& bytes) { return prepare_gltf(bytes, finder); });
  SPRAWL_TRY(gltf);
  const aiScene* scene = importer.ReadFileFromMemory(gltf->glb.data(), gltf->glb.size(), 0, "glb");
  if (scene == nullptr) {
    return refusal(importer);
  }
  Result<SourceModel> model = convert({*scene, &*gltf}, finder);
  SPRAWL_TRY(model);
  model->skin_joints = gltf->skin_joints;
  model->side_files = gltf->buffers;
  model->warnings.append_range(gltf->warnings);
  return model;
}

Result<SourceModel> read_other(Assimp::Importer& importer, const Path& file, FileFinder& finder,
                               const std::vector<SourceFile>& asked) {
  ColladaDocument collada =
      lower_case(file.extension().string()) == ".dae" ? prepare_collada(file) : ColladaDocument();
  const std::string& text = collada.text;
  const aiScene* scene =
      text.empty()
          ? importer.ReadFile(file.filename().string(), aiProcess_Triangulate)
          : importer.ReadFileFromMemory(text.data(), text.size(), aiProcess_Triangulate, "dae");
  if (scene != nullptr && scene->HasMeshes()) {
    const auto needs_normals = [](const aiMesh* mesh) { return !mesh->HasNormals(); };
    if (std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), needs_normals)) {
      scene = importer.ApplyPostProcessing(aiProcess_GenSmoothNormals);
    }
  }
  if (scene == nullptr) {
    return refusal(importer);
  }
  Result<SourceModel> model = convert({*scene, nullptr, std::move(collada)}, finder);
  SPRAWL_TRY(model);
  model->metres_per_unit *= importer.GetPropertyFloat(AI_CONFIG_APP_SCALE_KEY, 1.0F);
  model->side_files = asked;
  if (!asked.empty() && std::ranges::all_of(asked, &std::string::empty, &SourceFile::file)) {
    model->warnings.push_back(fmt::format("the materials '{}' are missing", asked[0].reference));
  }
  return model;
}

Result<Bytes> read_here(const Path& file, const Path& fence) {
  FileFinder finder(file, fence);
  std::vector<SourceFile> asked;
  Assimp::Importer importer;
  importer.SetIOHandler(std::make_unique<FoundFiles>(file, finder, asked).release());
  const std::string ending = lower_case(file.extension().string());
  keep_one_format(importer, ending);
  configure(importer);
  const Result<SourceModel> model = ending.starts_with(".gl")
                                        ? read_gltf(importer, file, finder)
                                        : read_other(importer, file, finder, asked);
  return model.transform(to_bytes<SourceModel>);
}

}  // namespace

void SceneReading::warn(std::string warning) {
  if (!std::ranges::contains(model.warnings, warning)) {
    model.warnings.push_back(std::move(warning));
  }
}

Result<> read_nodes(SceneReading& reading) {
  const aiNode* root = reading.scene.mRootNode;
  if (root == nullptr) {
    return fail("it has no scene");
  }
  // Where Assimp has made the root, it holds the file's unit and up axis.
  const bool made_by_assimp = reading.gltf == nullptr || root->mName == aiString("ROOT");
  if (!made_by_assimp) {
    reading.model.nodes.emplace_back();
    return add_node(reading, *root, 0, 1);
  }
  SPRAWL_TRY(add_node(reading, *root, -1, 0));
  ModelNode& first = reading.model.nodes[0];
  reading.model.metres_per_unit = std::abs(first.pose.scale.y);
  if (!(reading.model.metres_per_unit > 0.0F)) {
    return fail("its unit has no length");
  }
  first.name.clear();
  first.pose.position /= reading.model.metres_per_unit;
  first.pose.scale /= reading.model.metres_per_unit;
  first.local = matrix_of(first.pose);
  return {};
}

Result<SourceModel> read_model(const Path& file, const Path& fence) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error) {
    return fail("cannot read: {}", error.message());
  }
  if (size == 0) {
    return fail("the file is empty");
  }
  if (size > model_limits::file_bytes) {
    return fail("the file is larger than {} GiB", model_limits::file_bytes >> 30U);
  }
  constexpr std::string_view lfs = "version ";
  const Bytes start = read_file_part(file, 0, std::min<std::uintmax_t>(size, 64)).value_or(Bytes());
  const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
  if (text.starts_with(lfs) && text.contains("git-lfs")) {
    return fail("it is a Git LFS pointer and not the model; run `git lfs pull`");
  }
  const Result<Bytes> bytes = run_isolated([&] { return read_here(absolute(file), fence); });
  SPRAWL_TRY(bytes);
  std::optional<SourceModel> model = from_bytes<SourceModel>(*bytes);
  if (!model) {
    return fail("the reader's output is cut off");
  }
  return std::move(*model);
}

}  // namespace sprawl
